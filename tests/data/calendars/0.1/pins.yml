course: Course 1160
timezone: Europe/London
from: 2025-12-01
to: 2026-03-31
tracks: [Day 1, Day 2]
rotation:
  starts: 3 December
  weekdays: [Mon, Wed, Fri]
no-class:
  - date: Wed, 14 Jan 2026 to Sun, 18 Jan 2026
    reason: Holiday
lessons:
  - number: 1
    date:
      Day 1: TBD
      Day 2: 2025-12-08 00:00:00
  - number: 2
    date: [2025-12-11, 2025-12-12]
  - number: 3
    date: Sat, 13 Dec 2025 to December 14 2025
  - number: 4
  - number: 5
  - number: 6
  - number: 7
  - number: 8
  - number: 9
events:
  - title: Lab 1
    lesson: 3
    date: Dec 2, 2025 to Dec 5, 2025
exams:
