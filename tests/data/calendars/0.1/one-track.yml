course: Course 895
timezone: Europe/London
from: 2026-01-12
to: 2026-05-12
rotation:
  starts: Tue, 13 Jan 2026
  weekdays: [Tue, Thu, Sat]
no-class:
  - date: 2026-03-09 00:00:00 to 2026-03-11 00:00:00
    reason: Holiday
  - date: 5 Mar 26
lessons:
  - number: 1
  - number: 2
    date: 14 Jan 26 to January 16 2026
  - number: 3
    date: [2026-01-18]
events:
  - title: Essay
    lesson: 1
    date: TBD
exams:
  - date: Apr 22, 2026
    start: 1 pm
    end: 1630
  - date: Apr 23
    start: 1 pm
    end: 1630
  - date: 2026-04-22 00:00:00
    title: Quiz
