title: {en: Least squares with feature maps, he: ריבועים פחותים עם מאפיינים}

theory:
  en: |
    A **feature map** $\Phi$ turns an observation $x$ into a vector of $M$ features. The predictor
    $h(x;\boldsymbol{\theta})=\Phi(x)^\top\boldsymbol{\theta}$ need not be linear in $x$, yet it stays linear in
    its parameters. Stack the features of the $N$ samples as the rows of $X$, and their labels in $\boldsymbol{y}$.
    The **empirical risk** under the squared loss is then

    $$\hat{R}(\boldsymbol{\theta})=\frac{1}{N}\lVert X\boldsymbol{\theta}-\boldsymbol{y}\rVert_2^2 .$$

    Its minimisers are the solutions of the normal equations, $X^\top X\boldsymbol{\theta}=X^\top\boldsymbol{y}$.
    When the columns of $X$ are linearly independent there is exactly one:

    $$\boldsymbol{\theta}^*=(X^\top X)^{-1}X^\top\boldsymbol{y} .$$
  he: |
    **פונקציית מאפיינים** $\Phi$ הופכת תצפית $x$ לווקטור של $M$ מאפיינים. החזאי
    $h(x;\boldsymbol{\theta})=\Phi(x)^\top\boldsymbol{\theta}$ אינו חייב להיות לינארי ב־$x$, אך הוא תמיד לינארי
    בפרמטרים שלו. נסדר את המאפיינים של $N$ הדגימות בשורות המטריצה $X$, ואת התגיות בווקטור $\boldsymbol{y}$.
    **הסיכון האמפירי** עם הפסד ריבועי הוא

    $$\hat{R}(\boldsymbol{\theta})=\frac{1}{N}\lVert X\boldsymbol{\theta}-\boldsymbol{y}\rVert_2^2 .$$

    נקודות המינימום שלו הן פתרונות המשוואות הנורמליות, $X^\top X\boldsymbol{\theta}=X^\top\boldsymbol{y}$.
    כאשר עמודות $X$ בלתי תלויות לינארית, יש פתרון אחד בדיוק:

    $$\boldsymbol{\theta}^*=(X^\top X)^{-1}X^\top\boldsymbol{y} .$$

statement:
  en: |
    You will fit several models to one sample of three points, and see what a small empirical risk does and does not
    promise. First write the tools, for any input; then use them, or a pencil, on the sample.
  he: |
    בתרגיל זה תתאימו כמה מודלים למדגם אחד של שלוש נקודות, ותראו מה סיכון אמפירי קטן מבטיח ומה לא.
    תחילה תכתבו את הכלים, כך שיעבדו לכל קלט; אחר כך תפעילו אותם על המדגם, או תחשבו ידנית.

datasets:
  D:
    x: [-1, 2, 4]
    y: [2.5, 2, 1]
    caption: {en: Three observations and their labels, he: שלוש תצפיות והתגיות שלהן}

features:
  linear: '[1, x]'
  quadratic: '[1, x, x^2]'
  cubic: '[1, x, x^2, x^3]'
  gauss: '[exp(-(x+1)^2/(2·1.5^2)), exp(-(x-2)^2/2), exp(-(x-4)^2/2)]'

figures:
  - caption: {en: The three points of the sample., he: שלוש נקודות המדגם.}
    x_label: $x$
    y_label: $y$
    y_range: [0, 3]
    series: [{kind: points, x: D.x, y: D.y}]

questions:
  phi_linear:
    section: {en: '### The tools', he: '### הכלים'}
    prompt:
      en: |
        Write the features of a straight line, $\Phi(x)=[1,x]^\top$. The input `x` has shape `(N,)`; return one row
        for each sample, in shape `(N, 2)`.
      he: |
        כתבו את המאפיינים של קו ישר, $\Phi(x)=[1,x]^\top$. הקלט `x` הוא מערך בגודל `(N,)`; החזירו שורה לכל דגימה,
        במערך בגודל `(N, 2)`.
    feature_map: linear
    cases: [&one_sample {N: 1, edge: true}]
    mistakes:
      no_bias:
        code: x[:, None]
        hint: &needs_bias
          en: Without a constant feature, the predictor must pass through the origin. Start each row with 1.
          he: בלי מאפיין קבוע, החזאי חייב לעבור בראשית הצירים. פתחו כל שורה ב־1.
    solution:
      en: A column of ones gives the intercept. On the sample, $X=<<phi_linear(D.x)>>$.
      he: עמודת האחדות נותנת את איבר ההיסט. על המדגם מתקבל $X=<<phi_linear(D.x)>>$.

  phi_quadratic:
    prompt:
      en: The same for a polynomial of degree 2, in ascending powers. Return shape `(N, 3)`.
      he: כתבו באותו אופן את המאפיינים של פולינום ממעלה 2, בחזקות עולות. החזירו מערך בגודל `(N, 3)`.
    feature_map: quadratic
    cases: [*one_sample]
    mistakes:
      no_bias: {code: 'phi_quadratic(x)[:, 1:]', hint: *needs_bias}
      descending:
        code: np.vander(x, 3)
        hint: &descending
          en: '`np.vander` and `np.polyfit` put the highest power first. Here the constant comes first.'
          he: הפונקציות `np.vander` ו־`np.polyfit` מתחילות בחזקה הגבוהה. כאן מתחילים באיבר הקבוע.
      doubled:
        code: np.column_stack([np.ones_like(x), x, 2 * x])
        hint: {en: '`x * 2` doubles. A square is `x ** 2`.', he: 'הביטוי `x * 2` כופל בשתיים. כדי להעלות בריבוע כותבים `x ** 2`.'}
    solution:
      en: $\Phi(x)=[1,x,x^2]^\top$, so on the sample $X=<<phi_quadratic(D.x)>>$.
      he: המאפיינים הם $\Phi(x)=[1,x,x^2]^\top$, ועל המדגם מתקבל $X=<<phi_quadratic(D.x)>>$.

  phi_cubic:
    prompt:
      en: The same for a polynomial of degree 3, in ascending powers. Return shape `(N, 4)`.
      he: כתבו באותו אופן את המאפיינים של פולינום ממעלה 3, בחזקות עולות. החזירו מערך בגודל `(N, 4)`.
    feature_map: cubic
    cases: [*one_sample]
    mistakes:
      descending: {code: 'np.vander(x, 4)', hint: *descending}
      one_short:
        code: phi_quadratic(x)
        hint:
          en: A polynomial of degree 3 has four coefficients, and `range(3)` stops at 2.
          he: לפולינום ממעלה 3 יש ארבעה מקדמים, ואילו `range(3)` נעצר ב־2.
    solution:
      en: $\Phi(x)=[1,x,x^2,x^3]^\top$, so on the sample $X=<<phi_cubic(D.x)>>$.
      he: המאפיינים הם $\Phi(x)=[1,x,x^2,x^3]^\top$, ועל המדגם מתקבל $X=<<phi_cubic(D.x)>>$.

  phi_gauss:
    points: 2
    prompt:
      en: |
        Write three Gaussian features, with no constant one, for $\mu=(-1,2,4)$ and $\sigma=(1.5,1,1)$.
        Return shape `(N, 3)`.

        $$\varphi_m(x)=\exp\left(-\frac{(x-\mu_m)^2}{2\sigma_m^2}\right)$$
      he: |
        כתבו שלושה מאפיינים גאוסיים, בלי מאפיין קבוע, עבור $\mu=(-1,2,4)$ ו־$\sigma=(1.5,1,1)$.
        החזירו מערך בגודל `(N, 3)`.

        $$\varphi_m(x)=\exp\left(-\frac{(x-\mu_m)^2}{2\sigma_m^2}\right)$$
    feature_map: gauss
    inputs: {x: 'vector(N, -3, 6)'}
    cases: [*one_sample]
    figures:
      - caption: {en: The three Gaussian features., he: שלושת המאפיינים הגאוסיים.}
        x_label: $x$
        code: t = np.linspace(-5, 7, 121)
        series:
          - {x: t, y: 'phi_gauss(t)[:, 0]', label: $\varphi_1$}
          - {x: t, y: 'phi_gauss(t)[:, 1]', label: $\varphi_2$}
          - {x: t, y: 'phi_gauss(t)[:, 2]', label: $\varphi_3$}
    mistakes:
      sigma_not_squared:
        code: np.exp(-((x[:, None] - MU) ** 2) / (2 * SIGMA))
        hint:
          en: The denominator holds the variance $\sigma_m^2$, not $\sigma_m$. It shows only where $\sigma_m\neq 1$.
          he: במכנה מופיעה השונות $\sigma_m^2$, ולא $\sigma_m$. ההבדל ניכר רק כאשר $\sigma_m\neq 1$.
      no_two:
        code: phi_gauss(x) ** 2
        hint: {en: The 2 in the denominator $2\sigma_m^2$ is missing., he: חסר הגורם 2 במכנה $2\sigma_m^2$.}
      no_brackets:
        code: np.exp(-((x[:, None] - MU) ** 2) / 2 * SIGMA**2)
        hint:
          en: '`a / 2 * sigma**2` multiplies by $\sigma^2$. Put the whole denominator in brackets.'
          he: הביטוי `a / 2 * sigma**2` כופל ב־$\sigma^2$. הקיפו את כל המכנה בסוגריים.
      density:
        code: phi_gauss(x) / (np.sqrt(2 * np.pi) * SIGMA)
        hint:
          en: That is the normal density. These features peak at 1, with no factor $1/(\sigma\sqrt{2\pi})$.
          he: זוהי הצפיפות הנורמלית. גובה השיא של המאפיינים כאן הוא 1, בלי הגורם $1/(\sigma\sqrt{2\pi})$.
    solution:
      en: Each feature peaks at one of the samples, so $X$ is close to the identity. It is $<<phi_gauss(D.x)>>$.
      he: כל מאפיין מגיע לשיאו באחת הדגימות, ולכן $X$ קרובה למטריצת היחידה. מתקבל $<<phi_gauss(D.x)>>$.

  fit_lls:
    points: 3
    prompt:
      en: |
        Return the $\boldsymbol{\theta}$ that minimises the empirical risk, by any method whose relative error is
        under $10^{-5}$. `X` has shape `(N, d)` and
        independent columns, `y` has shape `(N,)`, and the result has shape `(d,)`. Add no column to `X`.
      he: |
        החזירו את $\boldsymbol{\theta}$ שממזער את הסיכון האמפירי, בכל שיטה ששגיאתה היחסית קטנה מ־$10^{-5}$.
        המערך `X` הוא בגודל `(N, d)`
        ועמודותיו בלתי תלויות, `y` בגודל `(N,)`, והתוצאה בגודל `(d,)`. אל תוסיפו עמודות ל־`X`.
    function: fit_lls(X, y)
    inputs: {X: 'matrix(N, d)', y: vector(N), N: 5..20, d: 2..4}
    cases:
      - {d: 1, N: 4, edge: true}
      - {d: 3, N: 3, edge: true}
    mistakes:
      no_inverse:
        code: X.T @ X @ X.T @ y
        hint: {en: The matrix $X^\top X$ has to be inverted., he: יש להפוך את המטריצה $X^\top X$.}
      entrywise_inverse:
        code: (X.T @ X) ** -1 @ X.T @ y
        hint:
          en: '`A ** -1` and `1 / A` invert each entry. For the matrix, use `np.linalg.solve` or `np.linalg.inv`.'
          he: הביטויים `A ** -1` ו־`1 / A` הופכים כל איבר בנפרד. להיפוך מטריצה השתמשו ב־`np.linalg.solve` או ב־`np.linalg.inv`.
      added_bias:
        code: np.linalg.lstsq(np.column_stack([np.ones(len(X)), X]), y)[0]
        hint:
          en: The constant feature is the feature map's job. Use `X` as it is given.
          he: את המאפיין הקבוע מוסיפה פונקציית המאפיינים. השתמשו ב־`X` כפי שהתקבל.
    solution:
      en: Solving the normal equations is faster and more accurate than inverting $X^\top X$, and `lstsq` is safer still.
      he: פתרון המשוואות הנורמליות מהיר ומדויק יותר מהיפוך $X^\top X$, והפונקציה `lstsq` יציבה עוד יותר.

  empirical_risk:
    points: 2
    prompt:
      en: Return the empirical risk $\hat{R}(\boldsymbol{\theta})$, the mean squared error, as one number.
      he: החזירו את הסיכון האמפירי $\hat{R}(\boldsymbol{\theta})$, כלומר את השגיאה הריבועית הממוצעת, כמספר יחיד.
    function: empirical_risk(X, y, theta)
    inputs: {X: 'matrix(N, d)', y: vector(N), theta: vector(d), N: 3..20, d: 2..4}
    cases:
      - {N: 1, d: 1, edge: true}
      - {y: X @ theta, edge: true}
    mistakes:
      half:
        code: empirical_risk(X, y, theta) / 2
        hint:
          en: Many books divide by $2N$ to tidy the gradient. In this course the risk is the plain mean, with $1/N$.
          he: ספרים רבים מחלקים ב־$2N$ כדי לפשט את הגרדיאנט. בקורס שלנו הסיכון הוא הממוצע עצמו, עם $1/N$.
      norm_not_squared:
        code: np.linalg.norm(X @ theta - y) / len(y)
        hint: {en: '`np.linalg.norm` takes a square root. Square it.', he: 'הפונקציה `np.linalg.norm` מוציאה שורש. העלו את התוצאה בריבוע.'}
      squared_mean:
        code: np.mean(X @ theta - y) ** 2
        hint:
          en: Square each error first, then average. Otherwise errors of opposite signs cancel.
          he: קודם העלו כל שגיאה בריבוע, ורק אז מצעו. אחרת שגיאות בסימנים מנוגדים מקזזות זו את זו.
      broadcast:
        code: np.mean(((X @ theta)[:, None] - y) ** 2)
        hint:
          en: Subtracting shape `(N,)` from shape `(N, 1)` gives `(N, N)`, every prediction against every label.
          he: חיסור מערך בגודל `(N,)` ממערך בגודל `(N, 1)` נותן `(N, N)`, כלומר כל חיזוי מול כל תגית.
    solution:
      en: The residuals are $X\boldsymbol{\theta}-\boldsymbol{y}$; square them, and take the mean.
      he: השאריות הן $X\boldsymbol{\theta}-\boldsymbol{y}$; מעלים אותן בריבוע וממצעים.

  theta_linear:
    section: {en: '### Fitting the sample', he: '### התאמה למדגם'}
    points: 2
    prompt:
      en: Find the optimal parameters of the straight line $\theta_1+\theta_2 x$. This one is worth doing by hand.
      he: מצאו את הפרמטרים האופטימליים של הקו הישר $\theta_1+\theta_2 x$. את הסעיף הזה כדאי לפתור ידנית.
    expect: 1/38·[88,−11]
    fits: {features: linear, data: D}
    from: fit_lls(phi_linear(D.x), D.y)
    mistakes:
      wrong_moment:
        answer: 1/38·[93,−14]
        hint:
          en: Compute $X^\top\boldsymbol{y}$ again. Its second entry is $\sum_i x^{(i)}y^{(i)}$, and it is not 4.5.
          he: חשבו שוב את $X^\top\boldsymbol{y}$. האיבר השני שלו הוא $\sum_i x^{(i)}y^{(i)}$, והוא אינו 4.5.
      no_determinant:
        answer: [88, −11]
        hint:
          en: The inverse of a $2\times 2$ matrix includes a division by its determinant.
          he: בהיפוך מטריצה בגודל $2\times 2$ יש לחלק בדטרמיננטה.
    solution:
      en: &linear_solution |
        $$X^\top X=<<phi_linear(D.x).T @ phi_linear(D.x)>>,\qquad X^\top\boldsymbol{y}=<<phi_linear(D.x).T @ D.y>>$$

        $$\boldsymbol{\theta}^*=<<np.linalg.inv(phi_linear(D.x).T @ phi_linear(D.x))>><<phi_linear(D.x).T @ D.y>>
        =<<theta_linear>>\approx<<theta_linear, 4>>$$
      he: *linear_solution

  theta_quadratic:
    prompt:
      en: Find the optimal parameters of $\theta_1+\theta_2 x+\theta_3 x^2$.
      he: מצאו את הפרמטרים האופטימליים של $\theta_1+\theta_2 x+\theta_3 x^2$.
    expect: 1/30·[74,−3,−2]
    fits: {features: quadratic, data: D}
    from: fit_lls(phi_quadratic(D.x), D.y)
    mistakes:
      first_label:
        code: fit_lls(phi_quadratic(D.x), np.array([5.0, 2.0, 1.0]))
        hint:
          en: This fits a first label of 5. Features never change the labels, and the first one is 2.5.
          he: זו ההתאמה לתגית ראשונה שערכה 5. המאפיינים אינם משנים את התגיות, והראשונה היא 2.5.
    solution:
      en: |
        $X$ is square and invertible, so the parabola passes through all three points:

        $$\boldsymbol{\theta}^*=X^{-1}\boldsymbol{y}=<<theta_quadratic>>\approx<<theta_quadratic, 4>>$$
      he: |
        המטריצה $X$ ריבועית והפיכה, ולכן הפרבולה עוברת דרך שלוש הנקודות:

        $$\boldsymbol{\theta}^*=X^{-1}\boldsymbol{y}=<<theta_quadratic>>\approx<<theta_quadratic, 4>>$$

  cubic_is_unique:
    prompt:
      en: Does the cubic $\theta_1+\theta_2 x+\theta_3 x^2+\theta_4 x^3$ have just one optimal $\boldsymbol{\theta}$ on this sample?
      he: האם לפולינום $\theta_1+\theta_2 x+\theta_3 x^2+\theta_4 x^3$ יש $\boldsymbol{\theta}$ אופטימלי יחיד על המדגם הזה?
    expect: false
    mistakes:
      solver_gave_one:
        answer: true
        hint:
          en: A solver returns one answer either way. Compare the number of parameters with the rank of $X$.
          he: פותר נומרי מחזיר תשובה אחת בכל מקרה. השוו את מספר הפרמטרים לדרגה של $X$.
    solution:
      en: No. $X$ has four columns and only three rows, so they are dependent and $X^\top X$ is singular.
      he: לא. למטריצה $X$ יש ארבע עמודות ורק שלוש שורות, ולכן העמודות תלויות ו־$X^\top X$ אינה הפיכה.

  theta_cubic:
    prompt:
      en: Give an optimal $\boldsymbol{\theta}$ for the cubic, with all four entries. If there is more than one, any will do.
      he: רשמו $\boldsymbol{\theta}$ אופטימלי עבור הפולינום ממעלה 3, ובו ארבעה איברים. אם יש יותר מאחד, כל אחד מהם יתקבל.
    expect: 1/30·[74,−3,−2,0]
    fits: {features: cubic, data: D}
    from: fit_lls(phi_cubic(D.x), D.y)
    solution:
      en: |
        The parabola is already optimal. The cubic $(x+1)(x-2)(x-4)$ vanishes on the sample, so any multiple of it may be added:

        $$\boldsymbol{\theta}^*=<<np.append(theta_quadratic, 0)>>+t<<np.poly(D.x)[::-1]>>,\qquad t\in\mathbb{R}$$
      he: |
        הפרבולה כבר אופטימלית. הפולינום $(x+1)(x-2)(x-4)$ מתאפס על המדגם, ולכן אפשר להוסיף כל כפולה שלו:

        $$\boldsymbol{\theta}^*=<<np.append(theta_quadratic, 0)>>+t<<np.poly(D.x)[::-1]>>,\qquad t\in\mathbb{R}$$

  theta_cubic_no_bias:
    prompt:
      en: Find the optimal cubic with $\theta_1=0$. Give $[\theta_2,\theta_3,\theta_4]$, or all four entries.
      he: מצאו את הפולינום האופטימלי ממעלה 3 שבו $\theta_1=0$. רשמו את $[\theta_2,\theta_3,\theta_4]$, או את כל ארבעת האיברים.
    expect: 1/120·[−86,177,−37]
    fits: {features: cubic, data: D, zero: 1}
    from: fit_lls(phi_cubic(D.x)[:, 1:], D.y)
    mistakes:
      lost_minus:
        answer: 1/120·[−86,177,37]
        hint:
          en: Put $x=2$ into your polynomial, which should give 2. Then check each sign.
          he: הציבו $x=2$ בפולינום שלכם; אמור להתקבל 2. אחר כך בדקו כל אחד מהסימנים.
    solution:
      en: Without its first column $X$ is square and invertible, and $[\theta_2,\theta_3,\theta_4]^\top=<<theta_cubic_no_bias, row=True>>$.
      he: בלי העמודה הראשונה $X$ ריבועית והפיכה, ומתקבל $[\theta_2,\theta_3,\theta_4]^\top=<<theta_cubic_no_bias, row=True>>$.

  theta_cubic_no_square:
    prompt:
      en: Find the optimal cubic with $\theta_3=0$. Give $[\theta_1,\theta_2,\theta_4]$, or all four entries.
      he: מצאו את הפולינום האופטימלי ממעלה 3 שבו $\theta_3=0$. רשמו את $[\theta_1,\theta_2,\theta_4]$, או את כל ארבעת האיברים.
    expect: 1/150·[354,−19,−2]
    fits: {features: cubic, data: D, zero: 3}
    from: fit_lls(phi_cubic(D.x)[:, [0, 1, 3]], D.y)
    mistakes:
      counted_from_zero:
        answer: 1/30·[74,−3,−2]
        hint:
          en: This drops $x^3$. The parameters are counted from 1, so $\theta_3$ is the coefficient of $x^2$.
          he: כאן הושמט $x^3$. הפרמטרים ממוספרים מ־1, ולכן $\theta_3$ הוא המקדם של $x^2$.
    solution:
      en: Dropping the column of $x^2$ gives $[\theta_1,\theta_2,\theta_4]^\top=<<theta_cubic_no_square, row=True>>$.
      he: לאחר השמטת העמודה של $x^2$ מתקבל $[\theta_1,\theta_2,\theta_4]^\top=<<theta_cubic_no_square, row=True>>$.

  theta_gauss:
    prompt:
      en: Find the optimal parameters for the three Gaussian features.
      he: מצאו את הפרמטרים האופטימליים עבור שלושת המאפיינים הגאוסיים.
    expect: [2.482684, 1.558514, 0.779480]
    fits: {features: gauss, data: D}
    from: fit_lls(phi_gauss(D.x), D.y)
    solution:
      en: The model is still linear in $\boldsymbol{\theta}$, so the same formula gives $<<theta_gauss, 4, row=True>>$.
      he: המודל עדיין לינארי ב־$\boldsymbol{\theta}$, ולכן אותה נוסחה נותנת $<<theta_gauss, 4, row=True>>$.

  risks:
    section: {en: '### What the risk tells us', he: '### מה מלמד הסיכון'}
    points: 2
    prompt:
      en: |
        List the empirical risks of the five fitted models, in this order: the line, the parabola, the cubic with
        $\theta_1=0$, the cubic with $\theta_3=0$, and the Gaussian features.
      he: |
        רשמו את הסיכון האמפירי של חמשת המודלים שהתאמתם, לפי הסדר הזה: הקו הישר, הפרבולה, הפולינום ממעלה 3 שבו
        $\theta_1=0$, הפולינום ממעלה 3 שבו $\theta_3=0$, והמאפיינים הגאוסיים.
    expect: [2/57, 0, 0, 0, 0]
    from:
      - empirical_risk(phi_linear(D.x), D.y, theta_linear)
      - empirical_risk(phi_quadratic(D.x), D.y, theta_quadratic)
      - empirical_risk(phi_cubic(D.x)[:, 1:], D.y, theta_cubic_no_bias)
      - empirical_risk(phi_cubic(D.x)[:, [0, 1, 3]], D.y, theta_cubic_no_square)
      - empirical_risk(phi_gauss(D.x), D.y, theta_gauss)
    mistakes:
      summed:
        answer: [2/19, 0, 0, 0, 0]
        hint: {en: 'The risk is a mean, so divide by $N$.', he: 'הסיכון הוא ממוצע, ולכן יש לחלק ב־$N$.'}
      halved:
        answer: [1/57, 0, 0, 0, 0]
        hint: {en: 'The risk has $1/N$ in front, not $1/(2N)$.', he: 'המקדם בהגדרת הסיכון הוא $1/N$, ולא $1/(2N)$.'}
    solution:
      en: |
        The line leaves the residuals $<<phi_linear(D.x) @ theta_linear - D.y, row=True>>$, so its risk is
        $<<risks[0]>>\approx<<risks[0], 4>>$. Each other model has three independent features for three points,
        passes through all of them, and has risk 0.
      he: |
        הקו הישר משאיר את השאריות $<<phi_linear(D.x) @ theta_linear - D.y, row=True>>$, ולכן הסיכון שלו הוא
        $<<risks[0]>>\approx<<risks[0], 4>>$. לכל אחד מהמודלים האחרים יש שלושה מאפיינים בלתי תלויים עבור שלוש נקודות,
        ולכן הוא עובר דרך כולן והסיכון שלו 0.
    solution_figures:
      - caption: {en: The five fitted models., he: חמשת המודלים שהותאמו.}
        x_label: $x$
        y_label: $y$
        y_range: [-1, 4]
        code: t = np.linspace(-2, 5, 141)
        series:
          - {kind: points, x: D.x, y: D.y}
          - {x: t, y: phi_linear(t) @ theta_linear, label: {en: line, he: קו ישר}}
          - {x: t, y: phi_quadratic(t) @ theta_quadratic, label: {en: parabola, he: פרבולה}}
          - {x: t, y: 'phi_cubic(t)[:, 1:] @ theta_cubic_no_bias', label: $\theta_1=0$}
          - {kind: dashed, x: t, y: 'phi_cubic(t)[:, [0, 1, 3]] @ theta_cubic_no_square', label: $\theta_3=0$}
          - {x: t, y: phi_gauss(t) @ theta_gauss, label: {en: Gaussian, he: גאוסי}}

  lower_risk_generalizes:
    prompt:
      en: Must a model with a lower empirical risk also have a lower risk on new samples?
      he: האם למודל שהסיכון האמפירי שלו קטן יותר יש בהכרח גם סיכון קטן יותר על דגימות חדשות?
    expect: false
    mistakes:
      trusts_the_sample:
        answer: true
        hint:
          en: Plot your models between the points. Do those with equal empirical risk predict alike at $x=0$?
          he: שרטטו את המודלים שלכם בין הנקודות. האם מודלים בעלי אותו סיכון אמפירי חוזים ערכים דומים ב־$x=0$?
    solution:
      en: No. The empirical risk sees only the points that the model was fitted to, and says nothing of what happens between them.
      he: לא. הסיכון האמפירי נמדד רק בנקודות שאליהן הותאם המודל, ואינו מעיד על המתרחש ביניהן.

  discussion:
    points: 2
    prompt:
      en: Which of the five models would you trust most at a new $x$, and which least? In a few sentences, explain why their empirical risks came out as they did, and what your choice rests on.
      he: איזה מחמשת המודלים הוא לדעתכם האמין ביותר לחיזוי בנקודה חדשה, ואיזה הפחות אמין? הסבירו בכמה משפטים מדוע התקבלו ערכי הסיכון האמפירי שמצאתם, ועל מה מבוססת בחירתכם.
    rubric:
      - points: 1
        text:
          en: Explains that zero risk comes from having as many parameters as points, and is no evidence of quality.
          he: מוסבר שסיכון אפס נובע מכך שמספר הפרמטרים כמספר הנקודות, ואינו מעיד על איכות המודל.
      - points: 1
        text:
          en: Backs the choice with prior knowledge, such as smoothness, or proposes testing on held-out data.
          he: הבחירה מנומקת בידע מוקדם, כגון חלקוּת, או שמוצעת בדיקה על נתונים שלא שימשו להתאמה.
    solution:
      en: |
        Three points cannot decide it. If we believe that nearby inputs have nearby labels, the line or the gentle parabola is
        the safest, and the cubic with $\theta_1=0$, which dives to 0 at $x=0$, is the worst. Only new data can confirm that.
      he: |
        שלוש נקודות אינן מספיקות כדי להכריע. אם מניחים שלקלטים קרובים יש תגיות קרובות, הקו הישר או הפרבולה המתונה הם
        הבטוחים ביותר, והפולינום שבו $\theta_1=0$, שצולל ל־0 ב־$x=0$, הוא הגרוע ביותר. רק נתונים חדשים יוכלו לאשר זאת.
