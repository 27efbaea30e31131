# The course's settings are in _extensions/slr/_extension.yml. Any Quarto setting here overrides them.
project:
  type: slr
