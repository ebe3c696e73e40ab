title: {en: Least squares on your own sample, he: ריבועים פחותים על מדגם אישי}

theory:
  en: |
    With the features of $N$ samples as the rows of $X$ and their labels in $\boldsymbol{y}$, the empirical risk and, when the
    columns of $X$ are independent, its only minimiser are

    $$\hat{R}(\boldsymbol{\theta})=\frac{1}{N}\lVert X\boldsymbol{\theta}-\boldsymbol{y}\rVert_2^2,\qquad
    \boldsymbol{\theta}^*=(X^\top X)^{-1}X^\top\boldsymbol{y} .$$
  he: |
    כאשר המאפיינים של $N$ הדגימות הם שורות המטריצה $X$ והתגיות הן הווקטור $\boldsymbol{y}$, הסיכון האמפירי ונקודת המינימום
    היחידה שלו (אם עמודות $X$ בלתי תלויות) הם

    $$\hat{R}(\boldsymbol{\theta})=\frac{1}{N}\lVert X\boldsymbol{\theta}-\boldsymbol{y}\rVert_2^2,\qquad
    \boldsymbol{\theta}^*=(X^\top X)^{-1}X^\top\boldsymbol{y} .$$

statement:
  en: Fit a line, a parabola and a cubic to your own three points. The numbers are small enough to work by hand.
  he: התאימו קו ישר, פרבולה ופולינום ממעלה 3 לשלוש הנקודות האישיות שלכם. המספרים קטנים מספיק לחישוב ידני.

variants: 16
datasets:
  D:
    caption: {en: The sample, he: המדגם}
    per_student: true
    file: sample.csv
    draw:
      x: np.sort(rng.choice([-3.0, -2, -1, 1, 2, 3, 4], 3, replace=False))
      y: integers(3, -4, 8) / 2
    # The line is clearly sloped, misses the origin, and misses the points.
    where: abs(np.polyfit(x, y, 1)).min() > 0.2 and abs(np.polyfit(x, y, 2)[0]) > 0.1

features:
  linear: '[1, x]'
  quadratic: '[1, x, x^2]'
  cubic: '[1, x, x^2, x^3]'

figures:
  - caption: {en: The three points of the sample., he: שלוש נקודות המדגם.}
    x_label: $x$
    y_label: $y$
    series: [{kind: points, x: D.x, y: D.y}]

questions:
  theta_linear:
    points: 3
    prompt:
      en: Find the optimal parameters of the straight line $\theta_1+\theta_2 x$.
      he: מצאו את הפרמטרים האופטימליים של הקו הישר $\theta_1+\theta_2 x$.
    fits: {features: linear, data: D}
    mistakes:
      no_determinant:
        code: theta_linear * np.linalg.det(powers(2).T @ powers(2))
        hint:
          en: The inverse of a $2\times 2$ matrix includes a division by its determinant.
          he: בהיפוך מטריצה בגודל $2\times 2$ יש לחלק בדטרמיננטה.
      end_points:
        code: np.polyfit(x[::2], y[::2], 1)[::-1]
        hint:
          en: This line joins the two outer points. The middle one has a say too.
          he: הקו הזה מחבר את שתי הנקודות הקיצוניות. גם לנקודה האמצעית יש השפעה.
    solution:
      en: &linear_solution |
        $$\boldsymbol{\theta}^*=<<powers(2).T @ powers(2)>>^{-1}<<powers(2).T @ y>>=<<theta_linear>>$$
      he: *linear_solution

  risk_linear:
    points: 2
    prompt: {en: 'What is the empirical risk of that line?', he: 'מהו הסיכון האמפירי של הקו הזה?'}
    risk_of: {features: linear, data: D}
    from: np.mean((theta_linear[0] + theta_linear[1] * D.x - D.y) ** 2)
    mistakes:
      summed:
        code: 3 * risk_linear
        hint: {en: 'The risk is a mean, so divide by $N$.', he: 'הסיכון הוא ממוצע, ולכן יש לחלק ב־$N$.'}
    solution:
      en: The residuals are $<<powers(2) @ theta_linear - y, row=True>>$, and their mean square is $<<risk_linear>>$.
      he: השאריות הן $<<powers(2) @ theta_linear - y, row=True>>$, וממוצע הריבועים שלהן הוא $<<risk_linear>>$.

  theta_quadratic:
    points: 2
    prompt:
      en: Find the optimal parameters of $\theta_1+\theta_2 x+\theta_3 x^2$.
      he: מצאו את הפרמטרים האופטימליים של $\theta_1+\theta_2 x+\theta_3 x^2$.
    fits: {features: quadratic, data: D}
    solution:
      en: $X$ is square and invertible, so $\boldsymbol{\theta}^*=X^{-1}\boldsymbol{y}=<<theta_quadratic, row=True>>$.
      he: המטריצה $X$ ריבועית והפיכה, ולכן $\boldsymbol{\theta}^*=X^{-1}\boldsymbol{y}=<<theta_quadratic, row=True>>$.

  theta_cubic:
    prompt:
      en: Give any optimal $\boldsymbol{\theta}$ for the cubic $\theta_1+\theta_2 x+\theta_3 x^2+\theta_4 x^3$.
      he: רשמו $\boldsymbol{\theta}$ אופטימלי כלשהו עבור הפולינום $\theta_1+\theta_2 x+\theta_3 x^2+\theta_4 x^3$.
    fits: {features: cubic, data: D}
    solution:
      en: Take the parabola with $\theta_4=0$, plus any multiple of $<<np.poly(x)[::-1], row=True>>$, the cubic that vanishes on the sample.
      he: אפשר לקחת את הפרבולה עם $\theta_4=0$, ולהוסיף כל כפולה של $<<np.poly(x)[::-1], row=True>>$, הפולינום שמתאפס על המדגם.

  theta_cubic_no_bias:
    points: 2
    prompt:
      en: Find the optimal cubic with $\theta_1=0$. Give $[\theta_2,\theta_3,\theta_4]$, or all four entries.
      he: מצאו את הפולינום האופטימלי ממעלה 3 שבו $\theta_1=0$. רשמו את $[\theta_2,\theta_3,\theta_4]$, או את כל ארבעת האיברים.
    fits: {features: cubic, data: D, zero: 1}
    solution:
      en: Without its first column $X$ is square and invertible, which gives $<<theta_cubic_no_bias, row=True>>$.
      he: בלי העמודה הראשונה $X$ ריבועית והפיכה, ומתקבל $<<theta_cubic_no_bias, row=True>>$.
