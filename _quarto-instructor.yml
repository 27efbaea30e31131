# quarto render --profile instructor: every solution, the notes, worksheets and quizzes, in _instructor/.
project:
  output-dir: .quarto/slr/instructor
