title: {en: Quadratic discriminant analysis, he: סיווג גנרטיבי בשיטת QDA}

theory:
  en: |
    Like LDA, **QDA** is a generative classifier in which class $c$ has a prior probability $p_c$ and a normal density. Now
    each class has a covariance matrix of its own, so it may have its own spread and shape:

    $$p(\boldsymbol{x}\mid c)=\frac{1}{\sqrt{(2\pi)^d\det\Sigma_c}}
    \exp\left(-\frac{1}{2}(\boldsymbol{x}-\boldsymbol{\mu}_c)^\top\Sigma_c^{-1}(\boldsymbol{x}-\boldsymbol{\mu}_c)\right)$$

    Maximum likelihood fits each class by itself, in closed form. If $N_c$ of the $N$ samples are in class $c$, then

    $$p_c=\frac{N_c}{N},\qquad\boldsymbol{\mu}_c=\frac{1}{N_c}\sum_{i:y_i=c}\boldsymbol{x}_i,\qquad
    \Sigma_c=\frac{1}{N_c}\sum_{i:y_i=c}(\boldsymbol{x}_i-\boldsymbol{\mu}_c)(\boldsymbol{x}_i-\boldsymbol{\mu}_c)^\top .$$

    By Bayes' rule, the most probable class is the one with the largest **score**,

    $$s_c(\boldsymbol{x})=\log p_c+\log p(\boldsymbol{x}\mid c) .$$
  he: |
    בדומה ל־LDA, גם **QDA** הוא מסווג גנרטיבי שבו לכל מחלקה $c$ יש הסתברות אפריורית $p_c$ ופילוג נורמלי. הפעם לכל
    מחלקה יש מטריצת קווריאנס משלה, ולכן המחלקות יכולות להיבדל גם בפיזור ובצורה:

    $$p(\boldsymbol{x}\mid c)=\frac{1}{\sqrt{(2\pi)^d\det\Sigma_c}}
    \exp\left(-\frac{1}{2}(\boldsymbol{x}-\boldsymbol{\mu}_c)^\top\Sigma_c^{-1}(\boldsymbol{x}-\boldsymbol{\mu}_c)\right)$$

    שערוך הסבירות המרבית נעשה לכל מחלקה בנפרד, ויש לו ביטוי סגור. אם $N_c$ מתוך $N$ הדגימות שייכות למחלקה $c$, אז

    $$p_c=\frac{N_c}{N},\qquad\boldsymbol{\mu}_c=\frac{1}{N_c}\sum_{i:y_i=c}\boldsymbol{x}_i,\qquad
    \Sigma_c=\frac{1}{N_c}\sum_{i:y_i=c}(\boldsymbol{x}_i-\boldsymbol{\mu}_c)(\boldsymbol{x}_i-\boldsymbol{\mu}_c)^\top .$$

    לפי כלל בייס, ההסתברות האפוסטריורית הגבוהה ביותר שייכת למחלקה בעלת **הציון** הגבוה ביותר:

    $$s_c(\boldsymbol{x})=\log p_c+\log p(\boldsymbol{x}\mid c) .$$

statement:
  en: |
    You will classify a sample that no single threshold separates, write the classifier, and weigh what its flexibility costs.
    Use the estimates above throughout, and natural logarithms. Write formulas as text, in plain, numpy or LaTeX style.
  he: |
    בתרגיל זה תסווגו מדגם שאי אפשר להפריד בעזרת סף יחיד, תממשו את המסווג, ותבחנו מה מחירה של הגמישות שלו. השתמשו לאורך כל
    התרגיל במשערכים שלמעלה, ובלוגריתם הטבעי. כתבו את הנוסחאות כטקסט, בכתיב פשוט, בסגנון numpy או ב־LaTeX.

datasets:
  D:
    x: [1, 3, 0, 2, 6, 8]
    y: [0, 0, 1, 1, 1, 1]
    caption: {en: Six points of two classes, he: שש נקודות משתי מחלקות}

setup: |
  import numpy as np

  x = np.array([1.0, 3, 0, 2, 6, 8])
  y = np.array([0, 0, 1, 1, 1, 1])

figures:
  - caption: {en: The sample. Class 1 lies on both sides of class 0., he: המדגם. מחלקה 1 נמצאת משני צידיה של מחלקה 0.}
    x_label: $x$
    y_label: $y$
    y_range: [-1, 2]
    series:
      - {kind: points, x: 'D.x[D.y == 0]', y: 'D.y[D.y == 0]', label: $y=0$}
      - {kind: points, x: 'D.x[D.y == 1]', y: 'D.y[D.y == 1]', label: $y=1$}

questions:
  class_estimates:
    section: {en: '### One dimension, by hand', he: '### ממד אחד, בחישוב ידני'}
    prompt:
      en: In one dimension $\Sigma_c$ is a variance, $\sigma_c^2$. Estimate $[[\mu_0,\sigma_0^2],[\mu_1,\sigma_1^2]]$ from the sample.
      he: בממד אחד, $\Sigma_c$ היא השונות $\sigma_c^2$. שערכו מתוך המדגם את $[[\mu_0,\sigma_0^2],[\mu_1,\sigma_1^2]]$.
    expect: [[2, 1], [4, 10]]
    mistakes:
      unbiased:
        answer: [[2, 2], [4, 40/3]]
        credit: 0.5
        hint: &unbiased
          en: This divides by $N_c-1$, as `np.cov` does by default. Maximum likelihood divides by $N_c$.
          he: חילקתם ב־$N_c-1$, כפי ש־`np.cov` עושה כברירת מחדל. במשערך הסבירות המרבית מחלקים ב־$N_c$.
      divided_by_all:
        answer: [[2, 1/3], [4, 20/3]]
        hint: &divided_by_all
          en: Divide by the size of the class, not by that of the whole sample.
          he: חלקו במספר הדגימות במחלקה, ולא בגודל המדגם כולו.
      pooled:
        answer: [[2, 7], [4, 7]]
        hint: &pooled
          en: One covariance for all the classes is LDA. Here each class keeps its own.
          he: קווריאנס אחד לכל המחלקות הוא ההנחה של LDA. כאן לכל מחלקה יש קווריאנס משלה.
    solution:
      en: The deviations from the mean are $\pm 1$ in class 0, and $\pm 2,\pm 4$ in class 1. Their mean squares are the variances, which gives $<<class_estimates>>$.
      he: הסטיות מהתוחלת הן $\pm 1$ במחלקה 0, ו־$\pm 2,\pm 4$ במחלקה 1. השונות היא ממוצע הריבועים שלהן, ומתקבל $<<class_estimates>>$.

  log_ratio:
    points: 2
    prompt:
      en: For this sample, $s_1(x)-s_0(x)=a_2x^2+a_1x+a_0$. Give $[a_2,a_1,a_0]$.
      he: עבור המדגם הזה מתקיים $s_1(x)-s_0(x)=a_2x^2+a_1x+a_0$. רשמו את $[a_2,a_1,a_0]$.
    expect: [9/20, -8/5, 0.741855]
    from: |
      (m0, v0), (m1, v1) = class_estimates
      [(1 / v0 - 1 / v1) / 2, m1 / v1 - m0 / v0, (m0**2 / v0 - m1**2 / v1 + np.log(v0 / v1)) / 2 + np.log(2)]
    mistakes:
      no_determinant:
        answer: [9/20, -8/5, 1.893147]
        credit: 0.5
        hint: &no_determinant
          en: The normalising factor cancels in LDA, but here it differs from class to class. A wide density is also a low one.
          he: בשיטת LDA גורם הנרמול מצטמצם, אבל כאן הוא שונה ממחלקה למחלקה. צפיפות רחבה היא גם צפיפות נמוכה.
      no_priors:
        answer: [9/20, -8/5, 0.048707]
        credit: 0.5
        hint: &no_priors
          en: This treats the classes as equally common. The score includes the prior too.
          he: כך מניחים שכל המחלקות נפוצות באותה מידה. הציון כולל גם את ההסתברות האפריורית.
      no_root:
        answer: [9/20, -8/5, -0.409438]
        credit: 0.5
        hint: &no_root
          en: The normalising factor has a square root, which halves its logarithm.
          he: בגורם הנרמול יש שורש, ולכן הלוגריתם שלו מוכפל בחצי.
    solution:
      en: &log_ratio |
        $$\begin{aligned}s_1(x)-s_0(x)&=\log\frac{4}{2}-\frac{1}{2}\log<<v1 / v0>>-\frac{(x-<<m1>>)^2}{<<2 * v1>>}+\frac{(x-<<m0>>)^2}{<<2 * v0>>}\\
        &\approx<<log_ratio[0], 2>>x^2<<log_ratio[1], 1>>x+<<log_ratio[2], 3>>\end{aligned}$$
      he: *log_ratio

  crossings:
    prompt:
      en: Find the two values of $x$ at which the prediction changes, the smaller one first. Keep $a_0$ unrounded as you compute them.
      he: מצאו את שני ערכי $x$ שבהם החיזוי מתחלף, מהקטן לגדול. אל תעגלו את $a_0$ במהלך החישוב.
    expect: [0.548174, 3.007382]
    from: np.sort(np.roots(log_ratio))
    hint:
      en: The prediction changes where the two scores are equal.
      he: החיזוי מתחלף בנקודות שבהן שני הציונים שווים.
    solution:
      en: These are the roots of the parabola, $<<crossings, 3, row=True>>$. The narrow class wins between them, and the wide one on both sides.
      he: אלה שורשי הפרבולה, $<<crossings, 3, row=True>>$. ביניהם נבחרת המחלקה הצרה, ומשני הצדדים נבחרת המחלקה הרחבה.
    solution_figures:
      - caption: {en: 'Each density times its prior. The higher curve wins.', he: 'כל צפיפות כפול ההסתברות האפריורית שלה. העקומה הגבוהה יותר קובעת את החיזוי.'}
        x_label: $x$
        code: |
          t = np.linspace(-4, 10, 141)
          joint = np.exp(qda_scores(t[:, None], *qda_estimates(D.x[:, None], D.y)))
        series:
          - {x: t, y: 'joint[:, 0]', label: $y=0$}
          - {x: t, y: 'joint[:, 1]', label: $y=1$}

  quadratic_term:
    section: {en: '### Any dimension', he: '### ממד כלשהו'}
    points: 2
    prompt:
      en: |
        In general, $s_1(\boldsymbol{x})-s_0(\boldsymbol{x})=\boldsymbol{x}^\top A\boldsymbol{x}+\boldsymbol{b}^\top\boldsymbol{x}+b_0$.
        Write the symmetric matrix $A$ in terms of `Sigma_0` and `Sigma_1`.
      he: |
        במקרה הכללי מתקיים $s_1(\boldsymbol{x})-s_0(\boldsymbol{x})=\boldsymbol{x}^\top A\boldsymbol{x}+\boldsymbol{b}^\top\boldsymbol{x}+b_0$.
        רשמו את המטריצה הסימטרית $A$ בעזרת `Sigma_0` ו־`Sigma_1`.
    symbols: {Sigma_0: 'matrix(d, d) positive definite', Sigma_1: 'matrix(d, d) positive definite'}
    formula: 1/2 (Sigma_0^-1 - Sigma_1^-1)
    mistakes:
      inverse_of_difference:
        answer: 1/2 (Sigma_0 - Sigma_1)^-1
        hint:
          en: A difference of inverses is not the inverse of the difference, even for numbers.
          he: הפרש של הופכיות אינו ההופכית של ההפרש, אפילו בסקלרים.
      backwards:
        answer: 1/2 (Sigma_1^-1 - Sigma_0^-1)
        credit: 0.5
        hint:
          en: The exponent has a minus sign. Far from the means, the wider class should win.
          he: במעריך יש סימן מינוס. הרחק מהתוחלות, המחלקה הרחבה יותר היא שצריכה להיבחר.
    solution:
      en: Each score holds $-\frac{1}{2}\boldsymbol{x}^\top\Sigma_c^{-1}\boldsymbol{x}$, so $A=\frac{1}{2}\left(\Sigma_0^{-1}-\Sigma_1^{-1}\right)$. In the plane, the boundary is a conic section, such as an ellipse or a hyperbola.
      he: בכל ציון מופיע האיבר $-\frac{1}{2}\boldsymbol{x}^\top\Sigma_c^{-1}\boldsymbol{x}$, ולכן $A=\frac{1}{2}\left(\Sigma_0^{-1}-\Sigma_1^{-1}\right)$. במישור, גבול ההחלטה הוא חתך חרוט, למשל אליפסה או היפרבולה.

  parameter_count:
    prompt:
      en: How many free parameters does QDA have, with `K` classes in `d` dimensions? Include the priors, and leave out any number that the others determine.
      he: כמה פרמטרים חופשיים יש למודל QDA עם `K` מחלקות ב־`d` ממדים? ספרו גם את ההסתברויות האפריוריות, ואל תספרו ערך שנקבע על ידי האחרים.
    symbols: {K: integer 2..20, d: integer 1..30}
    formula: K - 1 + K d + K d (d + 1) / 2
    mistakes:
      not_symmetric:
        answer: K - 1 + K d + K d^2
        hint: {en: A covariance matrix is symmetric., he: מטריצת קווריאנס היא סימטרית.}
      every_prior:
        answer: K + K d + K d (d + 1) / 2
        credit: 0.5
        hint: {en: The priors add up to 1., he: סכום ההסתברויות האפריוריות הוא 1.}
      pooled: {answer: K - 1 + K d + d (d + 1) / 2, hint: *pooled}
    solution:
      en: There are $K-1$ free priors, $Kd$ entries of means, and $d(d+1)/2$ entries on or above the diagonal of each of the $K$ covariances. LDA pays that last price only once.
      he: יש $K-1$ הסתברויות אפריוריות חופשיות, $Kd$ רכיבים של תוחלות, ועוד $d(d+1)/2$ איברים באלכסון ומעליו בכל אחת מ־$K$ מטריצות הקווריאנס. בשיטת LDA יש מטריצת קווריאנס אחת בלבד.

  qda_estimates:
    section:
      en: |
        ### In numpy

        `X` has shape `(N, d)`, with a sample in each row, and `y` has shape `(N,)`. The labels may be any $K$ integers, such
        as −1, 2 and 5; list the classes by increasing label. Every $\Sigma_c$ is invertible, so add nothing to its diagonal.
        Do not change the arguments.
      he: |
        ### מימוש ב־numpy

        המערך `X` הוא בגודל `(N, d)`, דגימה בכל שורה, והמערך `y` בגודל `(N,)`. התגיות יכולות להיות $K$ מספרים שלמים כלשהם,
        ולא בהכרח עוקבים או חיוביים; סדרו את המחלקות לפי התגית, בסדר עולה. כל $\Sigma_c$ הפיכה, ולכן אל תוסיפו דבר לאלכסון.
        אל תשנו את הארגומנטים.
    points: 2
    prompt:
      en: Return `(priors, means, Sigmas)`, of shapes `(K,)`, `(K, d)` and `(K, d, d)`.
      he: החזירו את השלשה `(priors, means, Sigmas)`, בגדלים `(K,)`, `(K, d)` ו־`(K, d, d)`.
    function: qda_estimates(X, y)
    inputs:
      K: 2..4
      d: 2..3
      y: rng.permutation(np.repeat(rng.choice(np.arange(-3, 9), K, replace=False), d + np.array([1, 2, 6, 4][:K])))
      N: len(y)
      X: matrix(N, d)
    cases:
      - d: 1
        edge: true
        hint:
          en: With one feature, each covariance is still a matrix, of shape `(1, 1)`. `np.cov` returns a bare number there.
          he: גם כשיש מאפיין אחד, כל קווריאנס הוא מטריצה, בגודל `(1, 1)`. הפונקציה `np.cov` מחזירה במקרה זה סקלר.
    forbid: [sklearn]
    mistakes:
      unbiased:
        code: |
          priors, means, Sigmas = qda_estimates(X, y)
          counts = len(y) * priors[:, None, None]
          priors, means, Sigmas * counts / (counts - 1)
        credit: 0.5
        hint: *unbiased
      divided_by_all:
        code: |
          priors, means, Sigmas = qda_estimates(X, y)
          priors, means, Sigmas * priors[:, None, None]
        hint: *divided_by_all
      not_centred:
        code: |
          priors, means, Sigmas = qda_estimates(X, y)
          priors, means, Sigmas + means[:, :, None] * means[:, None]
        hint: {en: Subtract the mean of the class before you multiply., he: החסירו את תוחלת המחלקה לפני ההכפלה.}
    solution:
      en: '`X[y == c]` picks out one class. Centre its rows to get a matrix `C`; the covariance is then `C.T @ C / len(C)`.'
      he: הביטוי `X[y == c]` בוחר את הדגימות של מחלקה אחת. מחסירים מהן את התוחלת ומקבלים מטריצה `C`; הקווריאנס הוא `C.T @ C / len(C)`.

  qda_scores:
    points: 3
    prompt:
      en: |
        Return the score $s_c(\boldsymbol{x})$ of each class for each row of `X`, with every constant, in shape `(N, K)`. It must
        stay finite even for a point so far away that its densities round to 0.
      he: |
        החזירו את הציון $s_c(\boldsymbol{x})$ של כל מחלקה עבור כל שורה של `X`, כולל כל הקבועים, במערך בגודל `(N, K)`. התוצאה
        צריכה להישאר סופית גם בנקודה רחוקה מאוד, שבה הצפיפויות מתעגלות ל־0.
    function: qda_scores(X, priors, means, Sigmas)
    inputs:
      N: 3..9
      K: 2..4
      d: 2..3
      X: array(N, d, low=-2, high=2)
      priors: (1 + rng.multinomial(20 - K, rng.dirichlet(np.ones(K)))) / 20
      means: array(K, d, low=-1.5, high=1.5)
      Sigmas: np.array([spd(d) for _ in range(K)])
    where: np.ptp(priors) > 0.1
    cases:
      - {N: 1, d: 1, edge: true}
      - X: [[90, -70], [0, 1]]
        edge: true
        hint:
          en: At the first point the densities round to 0. Take the logarithm on paper, so that no `exp` is left.
          he: בנקודה הראשונה הצפיפויות מתעגלות ל־0. פשטו את הלוגריתם אנליטית, כך שלא יישאר `exp` בקוד.
    forbid: [sklearn]
    mistakes:
      no_determinant: {code: 'qda_scores(X, priors, means, Sigmas) + np.log(np.linalg.det(Sigmas)) / 2', hint: *no_determinant}
      no_root: {code: 'qda_scores(X, priors, means, Sigmas) - np.log(np.linalg.det(Sigmas)) / 2', hint: *no_root}
      no_priors: {code: 'qda_scores(X, priors, means, Sigmas) - np.log(priors)', hint: *no_priors}
      no_constant:
        code: qda_scores(X, priors, means, Sigmas) + X.shape[1] * np.log(2 * np.pi) / 2
        credit: 0.5
        hint:
          en: The factor $(2\pi)^d$ changes no prediction, but it is part of the score.
          he: הגורם $(2\pi)^d$ אינו משנה אף חיזוי, אבל הוא חלק מהציון.
    solution:
      en: &scores |
        $$s_c(\boldsymbol{x})=\log p_c-\frac{1}{2}\log\det(2\pi\Sigma_c)
        -\frac{1}{2}(\boldsymbol{x}-\boldsymbol{\mu}_c)^\top\Sigma_c^{-1}(\boldsymbol{x}-\boldsymbol{\mu}_c)$$
      he: *scores

  QDA:
    points: 3
    prompt:
      en: |
        Write the classifier as a class, made by `QDA()`. Its `fit(X, y)` learns from a sample, and need not return anything. Its
        `predict(X)` takes shape `(M, d)` and returns the most probable **label** of each row, in shape `(M,)`. No ties are tested.
        It must be right even at a point so far away that all the densities round to 0.
      he: |
        ממשו את המסווג כמחלקת פייתון, שנוצרת בקריאה `QDA()`. המתודה `fit(X, y)` לומדת מהמדגם, ואינה חייבת להחזיר דבר. המתודה
        `predict(X)` מקבלת מערך בגודל `(M, d)` ומחזירה לכל שורה את **התגית** שההסתברות האפוסטריורית שלה היא הגבוהה ביותר, במערך בגודל `(M,)`. מקרי תיקו אינם נבדקים.
        התוצאה צריכה להיות נכונה גם בנקודה רחוקה מאוד, שבה כל הצפיפויות מתעגלות ל־0.
    methods: ['fit(X, y)', predict(X)]
    run: |
      model = QDA()
      model.fit(X, y)
      model.predict(T)
    inputs:
      K: 2..4
      d: 2..3
      M: 30..120
      index: rng.permutation(np.repeat(np.arange(K), rng.permutation([14, 5, 9, 7][:K])))
      N: len(index)
      y: rng.choice(np.arange(-3, 9), K, replace=False)[index]
      X: np.round(array(K, d, low=-1.5, high=1.5)[index] + array(N, d) * array(K, d, low=0.3, high=1.2)[index], 2)
      # Points between samples are hard to call; those that are all but tied are left out.
      T: |
        (lambda T: T[np.diff(np.sort(qda_scores(T, *qda_estimates(X, y))))[:, -1] > 0.02])(
            np.round(X[rng.integers(0, N, (M, 2))].mean(axis=1) + array(M, d, low=-1, high=1), 2))
    where: max(np.linalg.cond(qda_estimates(X, y)[2])) < 100 and len(set(qda_scores(T, *qda_estimates(X, y)).argmax(axis=1))) > 1
    cases:
      - X: [[1, 0], [-1, 0], [0, 1], [0, -1], [0, 0], [4, 0], [-2, 3], [-2, -3]]
        y: np.array([7, 7, 7, 7, 7, 3, 3, 3])
        T: [[-3, 0], [0, 1], [1.6, 0], [1.9, 0], [0, 3]]
      - {X: [[0], [1], [4], [7], [9]], y: 'np.array([1, 1, -1, -1, -1])', T: [[-8]], edge: true}
      - X: [[-3, 0], [3, 0], [0, 1], [0, -1], [1, 0], [-1, 0], [0, 3], [0, -3]]
        y: np.array([7, 7, 7, 7, 3, 3, 3, 3])
        T: [[900, 0], [0, 900]]
        edge: true
        hint:
          en: At these points every density rounds to 0, so the classes seem to tie. Compare the logarithms instead.
          he: בנקודות האלה כל הצפיפויות מתעגלות ל־0, ולכן נראה שיש תיקו בין המחלקות. השוו את הלוגריתמים שלהן.
      - {T: '900 * array(20, d)', edge: true, hidden: true}
    forbid: [sklearn]
    mistakes:
      index_for_label:
        code: |
          class QDA(QDA):
              def predict(self, X):
                  return qda_scores(X, *self.estimates).argmax(axis=1)
        credit: 0.5
        hint:
          en: '`argmax` gives the place of a class, not its label. Keep the labels in `fit`.'
          he: הפונקציה `argmax` מחזירה את מיקום המחלקה, ולא את התגית שלה. שמרו את התגיות ב־`fit`.
      no_determinant:
        code: |
          class QDA(QDA):
              def predict(self, X):
                  scores = qda_scores(X, *self.estimates) + np.log(np.linalg.det(self.estimates[2])) / 2
                  return self.classes[scores.argmax(axis=1)]
        hint: *no_determinant
      no_priors:
        code: |
          class QDA(QDA):
              def predict(self, X):
                  return self.classes[(qda_scores(X, *self.estimates) - np.log(self.estimates[0])).argmax(axis=1)]
        hint: *no_priors
      unbiased:
        code: |
          class QDA(QDA):
              def fit(self, X, y):
                  self.classes = np.unique(y)
                  self.estimates = (*qda_estimates(X, y)[:2], [np.atleast_2d(np.cov(X[y == c].T)) for c in self.classes])
        credit: 0.5
        hint: *unbiased
    solution:
      en: '`fit` keeps the estimates and the sorted labels. The denominator of Bayes'' rule is the same for every class, so `predict` needs only the largest score.'
      he: המתודה `fit` שומרת את המשערכים ואת התגיות הממוינות. המכנה בכלל בייס זהה בכל המחלקות, ולכן ב־`predict` די למצוא את הציון הגבוה ביותר.

  fewest_samples:
    section: {en: '### Understanding', he: '### שאלות הבנה'}
    prompt:
      en: In $d$ dimensions, how many samples must a class have, at the least, for its estimated $\Sigma_c$ to be invertible? Write a formula in `d`.
      he: כמה דגימות לפחות דרושות למחלקה ב־$d$ ממדים, כדי שהמשערך של $\Sigma_c$ יוכל להיות הפיך? כתבו נוסחה בעזרת `d`.
    symbols: {d: integer 1..30}
    formula: d + 1
    mistakes:
      as_in_lda:
        answer: 1
        hint: {en: 'That is enough in LDA. What is the covariance of a single point?', he: 'זה מספיק בשיטת LDA. מהו הקווריאנס של נקודה יחידה?'}
      one_for_each_entry:
        answer: d (d + 1) / 2
        hint: {en: Each sample gives $d$ numbers. Think of the rank of the matrix., he: כל דגימה מספקת $d$ מספרים. חשבו על דרגת המטריצה.}
      forgets_centring:
        answer: d
        hint: {en: 'The centred samples add up to zero. How many of them can be independent?', he: 'סכום ההפרשים מהתוחלת הוא אפס. כמה מהם יכולים להיות בלתי תלויים?'}
    solution:
      en: The $N_c$ centred samples add up to zero, so they span at most $N_c-1$ dimensions. Rank $d$ takes $N_c\geq d+1$, and a good estimate takes many more.
      he: סכום $N_c$ ההפרשים מהתוחלת הוא אפס, ולכן הם פורשים לכל היותר $N_c-1$ ממדים. לדרגה $d$ דרוש $N_c\geq d+1$, ולשערוך טוב דרושות הרבה יותר דגימות.

  qda_properties:
    prompt:
      en: Which of these are true? Give all that apply.
      he: אילו מהטענות הבאות נכונות? רשמו את כל הנכונות.
    options:
      a: {en: QDA never errs more than LDA on new samples., he: על דגימות חדשות QDA לעולם אינו טועה יותר מ־LDA.}
      b: {en: QDA can tell apart two classes with the same mean., he: מסווג QDA יכול להבחין בין שתי מחלקות בעלות אותה תוחלת.}
      c: {en: Between two classes with equal covariances the boundary is linear., he: גבול ההחלטה בין שתי מחלקות בעלות אותה מטריצת קווריאנס הוא לינארי.}
      d: {en: QDA models the density of a class well even when it is made of several distant clouds., he: מודל QDA מתאר היטב גם את הפילוג של מחלקה שמורכבת מכמה עננים מרוחקים.}
    expect: [b, c]
    hint:
      en: Look at your matrix $A$, at the number of parameters, and at how many peaks a normal density has.
      he: היעזרו במטריצה $A$ שמצאתם ובמספר הפרמטרים, ושאלו כמה שיאים יש לצפיפות נורמלית.
    mistakes:
      richer_is_better:
        answer: [a, b, c]
        hint: {en: 'A richer model fits the sample better. What if the sample is small?', he: 'מודל עשיר יותר מתאים טוב יותר למדגם. מה קורה כשהמדגם קטן?'}
      needs_two_means:
        answer: [c]
        hint: {en: Sketch a narrow and a wide density around one mean., he: שרטטו צפיפות צרה וצפיפות רחבה סביב אותה תוחלת.}
    solution:
      en: |
        With one mean, a narrow class can win near it and a wide one far from it. With equal covariances $A=0$, as in LDA. But the extra
        parameters may overfit a small sample, and a normal density has one peak, so each class should be concentrated in one region.
      he: |
        כשהתוחלות שוות, מחלקה צרה יכולה להיבחר בקרבת התוחלת ומחלקה רחבה הרחק ממנה. כשמטריצות הקווריאנס שוות מתקבל $A=0$, כמו ב־LDA.
        עם זאת, הפרמטרים הנוספים עלולים לגרום להתאמת יתר במדגם קטן, ולצפיפות נורמלית יש שיא אחד, כך שרצוי שכל מחלקה תהיה מרוכזת באזור אחד.
