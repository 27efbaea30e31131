# Every date on the site comes from this file. docs/calendar.md explains the keys.
# Check it with: python run.py slr calendar
#
# Two things are assumed: the time zone, and that the first of Lesson 26's days
# is its Day 1 and the second its Day 2.

course: Statistics
timezone: America/New_York
from: 1 November 2025
to: 18 December 2025
tracks: [Day 1, Day 2]

lessons:
  - number: 23
    title: Correlation & Simple Linear Regression
    page: lessons/lesson-23.qmd
    solution: shown             # or: withheld, after class
    announcements:
      - title: Cal              # shown once it has a text or an image
  - number: 26
    date: 12-13 November

events:
  - title: SIL 2 Points
  - title: Milestone 5
    lesson: 25.5
    date: 7 November
    link: TBD                   # its instructions
  - title: Exploration Exercise 4.4
    lesson: 26
    link: TBD
  - title: "Milestone 6: Draft Tech Report"
    lesson: 26.5
    date: 17 November
    link: TBD                   # its instructions
  - title: Project Presentations
  - title: Milestone 7
  - title: Milestone 8

exams:
  - date: Wed, 17 Dec 2025
    start: 1300
    end: 1630
  - date: Thu, 18 Dec 2025
    start: 0730
    end: 1100
