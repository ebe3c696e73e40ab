title: {en: Kernel SVM through its dual, he: מסווג SVM עם גרעין והבעיה הדואלית}

theory:
  en: |
    With a kernel, the features $\Phi$ may be infinitely many, so soft SVM cannot be solved for $\boldsymbol{w}$. Its **dual problem**
    has just one unknown for each sample, and sees the samples only through $K_{ij}=K(\boldsymbol{x}_i,\boldsymbol{x}_j)$:

    $$\max_{\boldsymbol{\alpha}}\ W(\boldsymbol{\alpha})=\sum_i\alpha_i-\frac{1}{2}\sum_{i,j}\alpha_i\alpha_j y_i y_j K_{ij}$$

    $$\text{s.t.}\qquad 0\leq\alpha_i\leq C,\qquad\sum_i\alpha_i y_i=0 .$$

    The classifier is the sign of the **score**

    $$f(\boldsymbol{x})=\sum_i\alpha_i y_i K(\boldsymbol{x},\boldsymbol{x}_i)+b .$$

    The dual does not contain $b$. It follows from the samples with $0<\alpha_i<C$, which lie exactly on the edge of the margin:
    for each of them, $y_i f(\boldsymbol{x}_i)=1$.
  he: |
    כשמשתמשים בגרעין ייתכן שיש אינסוף מאפיינים $\Phi$, ולכן אי אפשר לחפש ישירות את $\boldsymbol{w}$ של SVM רך. ב**בעיה הדואלית**
    יש נעלם אחד בלבד לכל דגימה, והדגימות מופיעות בה רק דרך $K_{ij}=K(\boldsymbol{x}_i,\boldsymbol{x}_j)$:

    $$\max_{\boldsymbol{\alpha}}\ W(\boldsymbol{\alpha})=\sum_i\alpha_i-\frac{1}{2}\sum_{i,j}\alpha_i\alpha_j y_i y_j K_{ij}$$

    $$\text{s.t.}\qquad 0\leq\alpha_i\leq C,\qquad\sum_i\alpha_i y_i=0 .$$

    החיזוי הוא הסימן של **הציון**

    $$f(\boldsymbol{x})=\sum_i\alpha_i y_i K(\boldsymbol{x},\boldsymbol{x}_i)+b .$$

    איבר ההיסט $b$ אינו מופיע בבעיה הדואלית. מוצאים אותו בעזרת הדגימות שעבורן $0<\alpha_i<C$: הן נמצאות בדיוק על גבול השוליים,
    וכל אחת מהן מקיימת $y_i f(\boldsymbol{x}_i)=1$.

statement:
  en: |
    You will solve the dual by hand for four points that no line separates, and then build the whole classifier. In the functions,
    `K` has shape `(N, N)`, and `y` and `alpha` have shape `(N,)`. The labels are $\pm1$, and both appear. Do not change the inputs, and do
    not use scikit-learn.
  he: |
    בתרגיל זה תפתרו ידנית את הבעיה הדואלית עבור ארבע נקודות שאין ישר שמפריד ביניהן, ואחר כך תבנו את המסווג כולו. בפונקציות,
    המערך `K` הוא בגודל `(N, N)`, והמערכים `y` ו־`alpha` בגודל `(N,)`. התגיות הן $\pm1$, ושתיהן מופיעות במדגם. אל תשנו את הקלט,
    ואל תשתמשו ב־scikit-learn.

datasets:
  D:
    X: [[1, 1], [-1, -1], [1, -1], [-1, 1]]
    y: [1, 1, -1, -1]
    caption: {en: The corners of a square, he: קודקודי ריבוע}

figures:
  - caption: {en: Opposite corners have the same label., he: לקודקודים נגדיים יש אותה תגית.}
    x_label: $x_1$
    y_label: $x_2$
    equal_axes: true
    series:
      - {kind: points, x: 'D.X[D.y > 0, 0]', y: 'D.X[D.y > 0, 1]', label: $y=+1$}
      - {kind: points, x: 'D.X[D.y < 0, 0]', y: 'D.X[D.y < 0, 1]', label: $y=-1$}

questions:
  equal_weights:
    section:
      en: |
        ### By hand

        Use the data set `D` and the kernel $K(\boldsymbol{u},\boldsymbol{v})=(1+\boldsymbol{u}^\top\boldsymbol{v})^2$. By symmetry, all four
        $\alpha_i$ have one value $a$, and $b=0$.
      he: |
        ### חישוב ידני

        השתמשו במדגם `D` ובגרעין $K(\boldsymbol{u},\boldsymbol{v})=(1+\boldsymbol{u}^\top\boldsymbol{v})^2$. משיקולי סימטריה, לכל ארבעת
        הנעלמים $\alpha_i$ יש אותו ערך $a$, ומתקיים $b=0$.
    points: 2
    prompt:
      en: Write $W$ as a formula in `a`, as text.
      he: כתבו את $W$ כנוסחה במשתנה `a`, כטקסט.
    symbols: {a: positive}
    formula: 4 a - 16 a^2
    mistakes:
      no_labels:
        answer: 4 a - 24 a^2
        hint: &no_labels
          en: Each term of the double sum is also multiplied by the labels of its two samples.
          he: כל איבר בסכום הכפול מוכפל גם בתגיות של שתי הדגימות שלו.
      no_half:
        answer: 4 a - 32 a^2
        hint: &no_half {en: The double sum is multiplied by a half., he: הסכום הכפול מוכפל בחצי.}
      diagonal:
        answer: 4 a - 18 a^2
        hint:
          en: The kernel of two different samples is not 0. Sum over all 16 pairs.
          he: ערך הגרעין בין שתי דגימות שונות אינו 0. סכמו על פני כל 16 הזוגות.
    solution:
      en: |
        The kernel's matrix is $<<(1 + D.X @ D.X.T) ** 2>>$. With the labels, each row sums to $9+1-1-1=8$, so
        $W=4a-\frac{1}{2}\cdot32a^2$.
      he: |
        מטריצת הגרעין היא $<<(1 + D.X @ D.X.T) ** 2>>$. לאחר הכפלה בתגיות, סכום כל שורה הוא $9+1-1-1=8$, ולכן
        $W=4a-\frac{1}{2}\cdot32a^2$.

  best_weights:
    points: 2
    prompt:
      en: Find the optimal $a$ for $C=1$ and for $C=0.05$, as a list.
      he: מצאו את $a$ האופטימלי עבור $C=1$ ועבור $C=0.05$, ורשמו את שני הערכים ברשימה.
    expect: [1/8, 1/20]
    each_entry: true
    mistakes:
      no_ceiling:
        answer: [1/8, 1/8]
        hint: &ceiling {en: No $\alpha_i$ may exceed $C$., he: אף אחד מהערכים $\alpha_i$ אינו יכול לעלות על $C$.}
      no_labels: {answer: [1/12, 1/20], hint: *no_labels}
      no_half: {answer: [1/16, 1/20], hint: *no_half}
    solution:
      en: $W$ is a parabola whose peak is at $a=\frac{1}{8}$. If $C$ is below that, the best that is allowed is $a=C$.
      he: הפונקציה $W$ היא פרבולה ששיאה ב־$a=\frac{1}{8}$. אם $C$ קטן מהערך הזה, הערך המותר הטוב ביותר הוא $a=C$.

  new_score:
    prompt:
      en: With $C=1$, what is the score of the new point $(2,3)$?
      he: עבור $C=1$, מהו הציון של הנקודה החדשה $(2,3)$?
    expect: 6
    decimals: 3
    from: best_weights[0] * D.y @ (1 + D.X @ [2, 3]) ** 2
    mistakes:
      no_labels:
        answer: 7
        hint: &labels_in_score
          en: Each sample pulls towards its own class, so its label is part of the sum.
          he: כל דגימה מושכת לכיוון המחלקה שלה, ולכן התגית שלה מופיעה בסכום.
    solution:
      en: |
        The kernel's values are $<<(1 + D.X @ [2, 3]) ** 2, row=True>>$, so the score is $<<new_score>>$. At any point, multiplying out
        leaves $f(\boldsymbol{x})=x_1x_2$.
      he: |
        ערכי הגרעין הם $<<(1 + D.X @ [2, 3]) ** 2, row=True>>$, ולכן הציון הוא $<<new_score>>$. בנקודה כלשהי, לאחר פתיחת הסוגריים
        נשאר $f(\boldsymbol{x})=x_1x_2$.

  dual_objective:
    section: {en: '### In code', he: '### בקוד'}
    prompt:
      en: Return $W(\boldsymbol{\alpha})$ as one number. Here `alpha` need not meet the constraints.
      he: החזירו את $W(\boldsymbol{\alpha})$, כמספר יחיד. בסעיף הזה `alpha` אינו חייב לקיים את האילוצים.
    function: dual_objective(K, y, alpha)
    forbid: sklearn
    inputs: {K: spd(N), y: &signs '2 * labels(N, 2) - 1', alpha: 'vector(N, 0, 2)', N: 3..8}
    cases: [{alpha: np.zeros(N), edge: true}]
    mistakes:
      no_labels: {code: alpha.sum() - alpha @ K @ alpha / 2, hint: *no_labels}
      no_half: {code: alpha.sum() - (alpha * y) @ K @ (alpha * y), hint: *no_half}
      labels_in_first_sum:
        code: alpha @ y - (alpha * y) @ K @ (alpha * y) / 2
        hint: {en: The first sum has no labels., he: בסכום הראשון אין תגיות.}
    solution:
      en: With `beta = alpha * y`, the double sum is `beta @ K @ beta`.
      he: אם מגדירים `beta = alpha * y`, הסכום הכפול הוא `beta @ K @ beta`.

  solve_dual:
    points: 4
    prompt:
      en: |
        Return an optimal $\boldsymbol{\alpha}$, in shape `(N,)`. There are at most 20 samples, and $0.2\leq C\leq10$. Use any solver, your own
        or a general one such as `scipy.optimize.minimize` with `method="SLSQP"`. Each constraint may be missed by 0.001, and $W$ may fall short
        of the optimum by 0.5%. Each call has 15 seconds.
      he: |
        החזירו $\boldsymbol{\alpha}$ אופטימלי, במערך בגודל `(N,)`. במדגם יש 20 דגימות לכל היותר, ומתקיים $0.2\leq C\leq10$. אפשר לכתוב
        אלגוריתם משלכם או להשתמש בפותר כללי, למשל `scipy.optimize.minimize` עם `method="SLSQP"`. מותר להפר כל אילוץ ב־0.001,
        ו־$W$ יכול להיות נמוך מהאופטימום ב־0.5% לכל היותר. לכל קריאה מוקצות 15 שניות.
    function: solve_dual(K, y, C)
    forbid: sklearn
    seconds: 15
    inputs: &dual
      X: array(N, 2, low=-2, high=2)
      y: *signs
      K: gaussian_kernel(X, X, 0.8)
      C: choice(0.5, 1.0, 2.0, 5.0)
      N: 4..20
    draws: {public: 3, hidden: 5}
    cases:
      - {K: [[4, 2, 0], [2, 2, 1], [0, 1, 2]], y: 'np.array([1, -1, 1])', C: 1.5}
      - {N: 12, C: 10}
      - {N: 9, C: 0.2, hidden: true}
      - {N: 2, edge: true}
      - K: [[1, 1, 0.5], [1, 1, 0.5], [0.5, 0.5, 1]]
        y: np.array([1, -1, 1])
        C: 2
        edge: true
        hint:
          en: Two samples coincide, so `K` is singular. It cannot be inverted, and the distance between them is 0.
          he: שתי דגימות מתלכדות, ולכן `K` סינגולרית. אי אפשר להפוך אותה, והמרחק בין שתי הדגימות הוא 0.
    tolerance: 1e-2
    compare:
      by: objective
      result: alpha
      holds:
        - that: alpha >= 0
          hint: &not_negative
            en: No $\alpha_i$ may be negative. If you worked with $\alpha_i y_i$, take the label out again.
            he: אף אחד מהערכים $\alpha_i$ אינו יכול להיות שלילי. אם עבדתם עם $\alpha_i y_i$, כפלו שוב בתגית.
        - {that: alpha <= C, hint: *ceiling}
        - that: alpha @ y == 0
          hint:
            en: The constraint $\sum_i\alpha_i y_i=0$ does not hold. Clipping $\boldsymbol{\alpha}$ after a gradient step does not keep it.
            he: האילוץ $\sum_i\alpha_i y_i=0$ אינו מתקיים. קטימה של $\boldsymbol{\alpha}$ אחרי צעד גרדיאנט אינה שומרת עליו.
      maximise: alpha.sum() - (alpha * y) @ K @ (alpha * y) / 2
      gap: 0.5%
    mistakes:
      times_labels: {code: 'solve_dual(K, y, C) * y', hint: *not_negative}
      no_half: {code: 'solve_dual(2 * K, y, C)', hint: *no_half}
    hint:
      en: The dual is maximised, so give a minimiser $-W$.
      he: את הבעיה הדואלית ממקסמים, ולכן לפותר שממזער יש להעביר את $-W$.
    solution:
      en: |
        SLSQP solves it from $-W$, the bounds and one equality. The code below needs only numpy. It works with $\beta_i=\alpha_i y_i$, whose
        sum must stay 0, so each step raises one of them and lowers another by the same amount. It picks the pair whose slopes differ
        most, and goes to the peak of $W$ along that line, or as far as the bounds allow. This method is called SMO.
      he: |
        אפשר להעביר ל־SLSQP את $-W$, את החסמים ואת אילוץ השוויון. הקוד המצורף מסתפק ב־numpy. הוא עובד עם $\beta_i=\alpha_i y_i$, שסכומם
        חייב להישאר 0, ולכן בכל צעד הוא מגדיל אחד מהם ומקטין אחר באותה מידה. הוא בוחר את הזוג שהפרש השיפועים בו הוא הגדול ביותר,
        ומתקדם עד השיא של $W$ בכיוון הזה, או עד שמגיעים לאחד החסמים. השיטה הזו נקראת SMO.

  intercept:
    points: 2
    prompt:
      en: |
        Given an optimal `alpha`, return $b$, to within 0.1%. At least one $\alpha_i$ lies strictly between 0 and $C$. A solver is not exact,
        so treat a value within $10^{-4}$ of a bound as lying on it.
      he: |
        בהינתן `alpha` אופטימלי, החזירו את $b$, בדיוק של 0.1%. לפחות אחד מהערכים $\alpha_i$ גדול מ־0 וקטן מ־$C$. פותר נומרי אינו מדויק
        לחלוטין, ולכן התייחסו לערך שמרחקו מאחד החסמים קטן מ־$10^{-4}$ כאילו הוא שווה לחסם.
    function: intercept(K, y, alpha, C)
    forbid: sklearn
    inputs: {<<: *dual, alpha: 'solve_dual(K, y, C)', N: 4..14}
    where: |
      ((room := np.minimum(alpha, C - alpha)).max() > 0.05 and not np.any((room > 1e-6) & (room < 0.01))
       and alpha.max() > C - 1e-6 and abs(intercept(K, y, alpha, C)) > 0.1)
    tolerance: 1e-3
    cases:
      - {K: 'np.outer([1.0, 3, 6, 2], [1.0, 3, 6, 2])', y: 'np.array([-1, 1, 1, 1])', alpha: [2, 0, 0, 2], C: 5}
      - {K: 'np.outer([0.0, 4, 1, 3, 9], [0.0, 4, 1, 3, 9])', y: 'np.array([-1, 1, 1, -1, 1])', alpha: [0.625, 0.625, 1, 1, 0], C: 1}
      - K: np.outer([0.0, 4, 1, 3, 9], [0.0, 4, 1, 3, 9])
        y: np.array([-1, 1, 1, -1, 1])
        alpha: [0.625, 0.625, 0.99999999, 1, 0.00000001]
        C: 1
        edge: true
        hint:
          en: Two of these values miss a bound only by the solver's error. Leave them out too.
          he: שניים מהערכים כאן שונים מהחסם רק בגלל שגיאת הפותר. השמיטו גם אותם.
    mistakes:
      all_samples:
        code: np.mean(y - K @ (alpha * y))
        hint:
          en: A sample with $\alpha_i=0$ may lie far beyond the margin, so it does not fix $b$.
          he: דגימה שעבורה $\alpha_i=0$ יכולה להימצא הרחק מעבר לשוליים, ולכן היא אינה קובעת את $b$.
      all_support_vectors:
        code: np.mean((y - K @ (alpha * y))[alpha > 1e-4])
        hint:
          en: A sample with $\alpha_i=C$ may lie inside the margin, so it does not fix $b$.
          he: דגימה שעבורה $\alpha_i=C$ יכולה להימצא בתוך השוליים, ולכן היא אינה קובעת את $b$.
      no_labels:
        code: np.mean((y - K @ alpha)[np.minimum(alpha, C - alpha) > 1e-4])
        hint: *labels_in_score
    solution:
      en: On the edge of the margin $f(\boldsymbol{x}_i)=y_i$, so $b=y_i-\sum_j\alpha_j y_j K_{ij}$. Any such sample gives it, and their mean is less sensitive to the solver's error.
      he: על גבול השוליים מתקיים $f(\boldsymbol{x}_i)=y_i$, ולכן $b=y_i-\sum_j\alpha_j y_j K_{ij}$. די בדגימה אחת כזו, אבל הממוצע על פני כולן רגיש פחות לשגיאת הפותר.

  kernel_svm:
    points: 3
    prompt:
      en: |
        Train on `X`, of shape `(N, d)`, with the Gaussian kernel below, and return the label $\pm1$ of each row of `T`, in shape `(M,)`. The
        assumptions of the last two questions hold, and no row of `T` is close to the boundary.

        $$K(\boldsymbol{u},\boldsymbol{v})=\exp\left(-\frac{\lVert\boldsymbol{u}-\boldsymbol{v}\rVert^2}{2\sigma^2}\right)$$
      he: |
        אמנו מסווג על `X`, שגודלו `(N, d)`, עם הגרעין הגאוסי שלהלן, והחזירו את התגית $\pm1$ של כל שורה ב־`T`, במערך בגודל `(M,)`.
        ההנחות של שני הסעיפים הקודמים תקפות גם כאן, ואף שורה של `T` אינה קרובה לגבול ההחלטה.

        $$K(\boldsymbol{u},\boldsymbol{v})=\exp\left(-\frac{\lVert\boldsymbol{u}-\boldsymbol{v}\rVert^2}{2\sigma^2}\right)$$
    function: kernel_svm(X, y, T, C, sigma)
    forbid: sklearn
    seconds: 15
    inputs:
      X: array(N, d, low=-2, high=2)
      y: *signs
      C: choice(1.0, 2.0, 5.0)
      sigma: choice(0.5, 0.7, 1.4)
      # Solvers differ a little, so points near the boundary are left out.
      T: |
        (lambda T: T[np.abs(scores(X, y, T, C, sigma)) > 0.2])(array(M, d, low=-2.5, high=2.5))
      N: 5..16
      M: 8..200
      d: 2..3
    where: |
      (np.abs(solve_dual(gaussian_kernel(X, X, sigma), y, C) - C / 2).min() < C / 2 - 0.1
       and len(T) > 2 and len(set(kernel_svm(X, y, T, C, sigma))) > 1)
    draws: {public: 4, hidden: 5}
    cases:
      - {X: [[-2], [0], [2]], y: 'np.array([1, -1, 1])', T: [[-3], [-0.5], [0.4], [1.3], [9]], C: 5, sigma: 1}
      - X: [[0, 0], [1, 0], [0, 2], [3, 3], [1, 0], [2, 1]]
        y: np.array([1, 1, 1, -1, 1, -1])
        T: [[0, 0], [3, 3], [1, 0]]
        C: 5
        sigma: 1.4
        edge: true
        hint: {en: Points may coincide., he: ייתכנו נקודות מתלכדות.}
    mistakes:
      scores:
        code: scores(X, y, T, C, sigma)
        hint: {en: These are the scores. The label is the sign., he: אלה הציונים. התגית היא הסימן של הציון.}
      no_intercept:
        code: np.sign(gaussian_kernel(T, X, sigma) @ (y * solve_dual(gaussian_kernel(X, X, sigma), y, C)))
        hint:
          en: The score also has $b$. Far from all the samples, it alone decides.
          he: הציון כולל גם את $b$. הרחק מכל הדגימות, הוא לבדו קובע את החיזוי.
      no_labels:
        code: |
          K = gaussian_kernel(X, X, sigma)
          alpha = solve_dual(K, y, C)
          np.sign(gaussian_kernel(T, X, sigma) @ alpha + intercept(K, y, alpha, C))
        hint: *labels_in_score
    solution:
      en: The kernel is used twice. Between the samples it gives $\boldsymbol{\alpha}$ and $b$, and between the new points and the samples it gives the scores.
      he: בגרעין משתמשים פעמיים. מערכיו בין הדגימות מוצאים את $\boldsymbol{\alpha}$ ואת $b$, ומערכיו בין הנקודות החדשות לדגימות מחשבים את הציונים.
    solution_figures:
      - caption: {en: The score on a line. No single threshold separates these classes., he: הציון לאורך הישר. אין סף יחיד שמפריד בין המחלקות האלה.}
        x_label: $x$
        y_label: $f(x)$
        code: |
          u, v = np.array([-3, -2, -0.5, 0, 0.7, 2, 3.2]), np.array([1, 1, -1, -1, -1, 1, 1])
          t = np.linspace(-5, 5, 150)
        series:
          - {kind: points, x: u, y: v}
          - {x: t, y: 'scores(u[:, None], v, t[:, None], 10, 1.2)', label: $\sigma=1.2$}
          - {kind: dashed, x: t, y: 'scores(u[:, None], v, t[:, None], 10, 0.2)', label: $\sigma=0.2$}

  zero_weight:
    section: {en: '### Reading the solution', he: '### מה מלמד הפתרון'}
    prompt:
      en: Which statements about an optimal $\boldsymbol{\alpha}$ hold? Give all that apply.
      he: אילו מהטענות הבאות על $\boldsymbol{\alpha}$ אופטימלי נכונות? רשמו את כל הנכונות.
    options:
      a: {en: A sample with $\alpha_i=0$ is not needed for predicting., he: דגימה שעבורה $\alpha_i=0$ אינה דרושה לחיזוי.}
      b: {en: A misclassified sample has $\alpha_i=C$., he: לדגימה שסווגה לא נכון יש $\alpha_i=C$.}
      c: {en: A sample with $\alpha_i=C$ is misclassified., he: דגימה שעבורה $\alpha_i=C$ סווגה לא נכון.}
      d: {en: The dual has more unknowns when there are more features., he: מספר הנעלמים בבעיה הדואלית גדל עם מספר המאפיינים.}
    expect: [a, b]
    hint:
      en: Look at the sum in the score, and at the four corners with the smaller $C$.
      he: התבוננו בסכום שבהגדרת הציון, ובארבעת הקודקודים עם הערך הקטן של $C$.
    mistakes:
      converse:
        answer: [a, b, c]
        hint:
          en: With $C=0.05$, are the four corners classified correctly?
          he: האם ארבעת הקודקודים מסווגים נכון כאשר $C=0.05$?
    solution:
      en: |
        A sample with $\alpha_i=0$ adds nothing to any score. Every sample with slack has $\alpha_i=C$, and it may be on the wrong side or merely
        inside the margin. There are always $N$ unknowns, which is why the dual can work with infinitely many features.
      he: |
        דגימה שעבורה $\alpha_i=0$ אינה תורמת לאף ציון. לכל דגימה שיש לה חריגה מתקיים $\alpha_i=C$, בין שהיא בצד הלא נכון ובין שהיא רק בתוך
        השוליים. מספר הנעלמים הוא תמיד $N$, ולכן הבעיה הדואלית מתאימה גם לאינסוף מאפיינים.
