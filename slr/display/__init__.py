"""Results as numbers, words, formulas, tables, R's console, figures and explorables."""
