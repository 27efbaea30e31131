# The words of a practice problem. Names in braces are filled in by sheet.py.
setting: |
  Simulated data: {y} and {x} for {n} {rows}. Download {download}.

given: |
  Also, $r$ = {r}, SST = {sst} and SSE = {sse}. One of the {rows} has `{x_name}` = {x_value} and
  `{y_name}` = {y_value}.

questions:
  intercept: The equation's intercept
  slope: The equation's slope
  prediction: Predicted {y_name} at {x_name} = {x_value}
  residual: The residual for that observation
  t: The t statistic for the slope
  df: Its degrees of freedom
  conclusion: "At the 5% level, what about H₀: β₁ = 0?"
  r_squared: R², from the sums of squares
  shape: Is a straight line a fair summary?

# Each choice has its text, and the feedback for picking it wrongly.
choices:
  conclusion:
    reject: [Reject it, "Compare the slope's p-value with 0.05, and not the one in the intercept's row."]
    keep: [Fail to reject it, "Look again at the p-value in the slope's row. In R, 2e-05 means 0.00002."]
    accept: [It is proved true, A test can fail to find a slope. It cannot prove that there is none.]
  shape:
    straight: ["Yes: the points scatter around it", Compare the two ends of the plot with its middle.]
    curved: ["No: the points follow a curve", "Scatter, however wide, is not a curve."]

feedback:
  swapped: The intercept and the slope have changed places. The intercept is in the row named (Intercept).
  standard_error: That is the standard error. Use the Estimate column.
  r_for_slope: That is r, which has no units. The slope is the estimate in the row named {x_name}.
  intercept_row: That comes from the intercept's row. Use the row named {x_name}.
  sign: Check the sign.
  no_intercept: That is the slope times x. Add the intercept.
  observed: That is the observed value. The prediction comes from the equation.
  backwards: That is predicted minus observed. A residual is observed minus predicted.
  from_mean: That is the gap from the mean. A residual is the gap from the line.
  n_for_df: That is n. The line uses two estimates, so take n − 2.
  one_estimate: That is n − 1, as for one mean. A line uses two estimates, so take n − 2.
  unexplained: That is SSE/SST, the share left unexplained. R² is (SST − SSE)/SST.
  r_for_share: That is r. R² is its square, or (SST − SSE)/SST.
  percent: Add a % sign, or give R² as a share of 1.

solution: |
  **Equation.** Take both numbers from the Estimate column.

  {equation}

  **Prediction.** Put {x_value} into the equation.

  {prediction}

  **Residual.** Take observed minus predicted.

  {residual}

  **Test.** Use the slope's row, with $n - 2$ = {df} degrees of freedom.

  {t_statistic}

  The p-value is {p}, so we {decision} $H_0$. There is {evidence} of a linear relationship.

  **Fit.** SSR = SST − SSE = {ssr}, so

  {r_squared}

  {shape}

shapes:
  straight: The points show no clear curve, so a line is a fair summary.
  curved: >-
    The points follow a curve, so a line is the wrong model. Its predictions miss in a pattern, and
    neither the test nor $R^2$ tells how closely {y} depends on {x}.
