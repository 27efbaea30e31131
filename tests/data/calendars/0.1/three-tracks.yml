course: Course 1855
timezone: Asia/Kolkata
from: 2025-12-01
to: 2026-03-31
tracks: [A, B, C]
rotation:
  starts: 4-Dec-2025
no-class:
  - date: December 27 2025 to Dec 31
  - date: January 25 2026 to 2026-01-29 00:00:00
    reason: Holiday
lessons:
  - number: 1
  - number: 2
    date:
      A: 2025-12-17
      B: Dec 17, 2025
      C: Dec 16
  - number: 3
  - number: 4
events:
  - title: Quiz
    lesson: 1.5
  - title: Quiz
    lesson: 1
    date: TBD
  - title: Quiz
    lesson: 2.5
    date: TBD
  - title: Quiz
    lesson: 2
  - title: TEE
    lesson: 4
exams:
  - date: TBD
    start: 1 pm
    end: 1630
