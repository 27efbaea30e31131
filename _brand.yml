# The look of every page, deck, PDF and figure. Any line may be left out. docs/look.md has the rest.
color:
  background: "#ffffff"
  foreground: "#1c2733"
  primary: "#1a5bb8" # Links, buttons and the fitted line.
  palette: # One colour for each idea, the same in figures, formulas and prose.
    residual: "#c1272d"
    total: "#70439c"
    explained: "#08735a"
    guess: "#9a5b00"

typography:
  base: Source Sans 3

# logo: logo.png
