# A made-up term that uses every key.
course: Timetable
timezone: America/Chicago
from: 12 January 2026
to: 15 May 2026
tracks: [Day 1, Day 2]
rotation:
  starts: 12 January
no-class:
  - date: 19 January
    reason: Holiday
  - date: 23 January
    track: Day 1
    reason: Field trip
  - date: 29 January
    moves: nothing
    reason: Storm
lessons:
  - number: 1
    title: Data
    reading: Sections 1.1 to 1.3
    announcements:
      - title: Welcome
        text: Bring a laptop.
  - number: 2
    title: 'MM--NN C:\Notes <b>"x"</b> $5 *y* {{< q >}}'
    days: 2
    link: https://example.org/slides
    reading:
      - Section 10.1
      - title: The handout
        link: handouts/scatter.txt
    announcements:
      - title: Office hours
        text: |
          Moved to room 12.
          Sign up at https://example.org/hours?a=1&b=2.
  - number: 3
    title: Sampling
  - number: 4
    title: Experiments
  - number: 5
    title: Chance Models
  - number: 6
    title: Simulation Tests
  - number: 7
    title: Review
events:
  - title: Homework 1
    lesson: 2
    time: 0700
    link: lessons/lesson-2.qmd#reading
  - title: 'Essay--draft C:\New'
    date: 14-22 January
  - title: Homework 2
    date: 16 January, 5 pm
    link: TBD
  - title: Exploration Exercise 4.4
    date: 16 January
  - title: Homework 3 released
    date: 16 January
    graded: no
  - title: Quiz 1
    lesson: 3
  - title: Trip report
    date: 28 January
    track: Day 1
  - title: Project Presentations
exams:
  - title: Midterm
    lesson: 7
    start: 0745
    end: 0840
    room: Hall 2
  - date: 12 May
    track: Day 1
    start: 1300
    end: 1630
  - date: 13 May
    start: 0730
    end: 1100
