# An EXAMPLE term, for the manual and the tests. Every title, date and link here is made up.
# See it resolved with: python run.py slr calendar docs/example-calendar.yml

course: Example Statistics
timezone: America/New_York
from: 11 August 2025
to: 19 December 2025
tracks: [Day 1, Day 2]

rotation:
  starts: 11 August
  weekdays: [Mon, Tue, Wed, Thu, Fri]

no-class:
  - date: 1 September
    reason: Labor Day
  - date: 13 October
    reason: Fall break
  - date: 11 November
    reason: Veterans Day
  - date: 26-28 November
    reason: Thanksgiving

lessons:
  - number: 1
    title: Data and Variables
    reading: Sections 1.1 and 1.2
  - number: 2
    title: Sampling
    announcements:
      - title: Office hours
        text: Moved to room 12.
  - number: 3
    title: Experiments
  - number: 4
    title: Describing One Variable
  - number: 5
    title: Chance Models
  - number: 6
    title: Simulation Tests
  - number: 7
    title: The p-value
  - number: 8
    title: One Proportion
  - number: 9
    title: Two-Sided Tests
  - number: 10
    title: Errors and Power
  - number: 11
    title: One Mean
  - number: 12
    title: Confidence Intervals
  - number: 13
    title: Bootstrapping
  - number: 14
    title: Review I
  - number: 15
    title: Two Proportions
  - number: 16
    title: Two Means
  - number: 17
    title: Paired Data
  - number: 18
    title: Causation
  - number: 19
    title: Several Proportions
  - number: 20
    title: Chi-Square Tests
  - number: 21
    title: Several Means
  - number: 22
    title: ANOVA
  - number: 23
    title: Correlation & Simple Linear Regression
    solution: after class
  - number: 24
    title: Inference for a Slope
  - number: 25
    title: Residuals
  - number: 26
    title: Review II
  - number: 27
    title: Transformations
  - number: 28
    title: Multiple Regression
  - number: 29
    title: Categorical Predictors
  - number: 30
    title: Interactions
  - number: 31
    title: Model Selection
  - number: 32
    title: Probability Rules
  - number: 33
    title: Conditional Probability
  - number: 34
    title: Random Variables
  - number: 35
    title: Binomial Models
  - number: 36
    title: Normal Models
  - number: 37
    title: Project Workshop
  - number: 38
    title: Presentations I
  - number: 39
    title: Presentations II
  - number: 40
    title: Course Review
    date: 11-12 December        # pinned: Day 1, then Day 2

events:
  - title: Quiz 1
    lesson: 3
  - title: Quiz 2
    lesson: 7
  - title: Quiz 3
    lesson: 11
  - title: Quiz 4
    lesson: 16
  - title: Quiz 5
    lesson: 20
  - title: Quiz 6
    lesson: 24
  - title: Quiz 7
    lesson: 29
  - title: Quiz 8
    lesson: 34
  - title: Exploration Exercise 1
    lesson: 5
    link: https://example.org/exercise-1
  - title: Exploration Exercise 2
    lesson: 13
    link: https://example.org/exercise-2
  - title: Exploration Exercise 3
    lesson: 22
    link: https://example.org/exercise-3
  - title: Exploration Exercise 4
    lesson: 31
    link: https://example.org/exercise-4
  - title: Milestone 1
    date: 29 August
  - title: Milestone 2
    date: 19 September
  - title: Milestone 3
    date: 10 October
  - title: Milestone 4
    date: 31 October
  - title: Milestone 5
    date: 21 November, 5 pm
  - title: Midterm
    lesson: 26
  - title: Peer review
    date: 1-3 December
  - title: Project presentation
    lesson: 38

exams:
  - date: Wed, 17 Dec 2025
    start: 1300
    end: 1630
    room: Hall 2
  - date: Thu, 18 Dec 2025
    start: 0730
    end: 1100
    room: Hall 2
