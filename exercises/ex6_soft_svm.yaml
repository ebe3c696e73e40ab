title: {en: Soft SVM and kernels, he: מסווג SVM רך ופונקציות גרעין}

theory:
  en: |
    Real classes overlap. **Soft SVM** keeps the classifier $\operatorname{sign}(\boldsymbol{w}^\top\boldsymbol{x}+b)$, but lets
    each sample fall short of the margin by a **slack** $\xi_i$. The hyper-parameter $C>0$ is the price of a unit of slack:

    $$\min_{\boldsymbol{w},b,\boldsymbol{\xi}}\ \frac{1}{2}\lVert\boldsymbol{w}\rVert^2+C\sum_{i=1}^N\xi_i\qquad\text{s.t.}\qquad
    y_i\left(\boldsymbol{w}^\top\boldsymbol{x}_i+b\right)\geq1-\xi_i,\quad\xi_i\geq0 .$$

    At the optimum $\boldsymbol{w}=\sum_i\alpha_i y_i\boldsymbol{x}_i$, with $0\leq\alpha_i\leq C$. So training and prediction
    need only inner products of samples. The **kernel trick** replaces each of them by a function

    $$K(\boldsymbol{u},\boldsymbol{v})=\Phi(\boldsymbol{u})^\top\Phi(\boldsymbol{v}) ,$$

    which gives a linear classifier in the features $\Phi$ without ever computing them.
  he: |
    בבעיות אמיתיות המחלקות חופפות. מסווג **SVM רך** הוא עדיין $\operatorname{sign}(\boldsymbol{w}^\top\boldsymbol{x}+b)$, אבל
    מותר לדגימה להימצא בתוך השוליים ואף בצד הלא נכון. את גודל ההפרה מודד **משתנה החריגה** $\xi_i$. ההיפר־פרמטר $C>0$ הוא הקנס על יחידת חריגה:

    $$\min_{\boldsymbol{w},b,\boldsymbol{\xi}}\ \frac{1}{2}\lVert\boldsymbol{w}\rVert^2+C\sum_{i=1}^N\xi_i\qquad\text{s.t.}\qquad
    y_i\left(\boldsymbol{w}^\top\boldsymbol{x}_i+b\right)\geq1-\xi_i,\quad\xi_i\geq0 .$$

    בפתרון האופטימלי מתקיים $\boldsymbol{w}=\sum_i\alpha_i y_i\boldsymbol{x}_i$, כאשר $0\leq\alpha_i\leq C$. לכן גם האימון וגם
    החיזוי דורשים רק מכפלות פנימיות בין דגימות. ב**טריק הגרעין** מחליפים כל מכפלה כזו בפונקציה

    $$K(\boldsymbol{u},\boldsymbol{v})=\Phi(\boldsymbol{u})^\top\Phi(\boldsymbol{v}) ,$$

    וכך מקבלים מסווג לינארי במאפיינים $\Phi$, בלי לחשב אותם כלל.

statement:
  en: |
    In the functions, `X` has shape `(N, d)`, `y` has shape `(N,)` and holds $\pm1$, `w` has shape `(d,)`, and `b` is a number.
    Do not change the inputs, and do not use scikit-learn.
  he: |
    בפונקציות, המערך `X` הוא בגודל `(N, d)`, המערך `y` בגודל `(N,)` וערכיו $\pm1$, הווקטור `w` בגודל `(d,)`, ו־`b` הוא מספר.
    אל תשנו את הקלט, ואל תשתמשו ב־scikit-learn.

datasets:
  D:
    X: [[0, 0], [1, 1.5], [3, 2], [2, 2], [4, 3], [1, 1]]
    y: [-1, -1, -1, 1, 1, 1]

figures:
  - caption: {en: No line separates the two classes of this sample., he: אין ישר שמפריד בין שתי המחלקות במדגם הזה.}
    x_label: $x_1$
    y_label: $x_2$
    equal_axes: true
    series:
      - {kind: points, x: 'D.X[D.y > 0, 0]', y: 'D.X[D.y > 0, 1]', label: $y=+1$}
      - {kind: points, x: 'D.X[D.y < 0, 0]', y: 'D.X[D.y < 0, 1]', label: $y=-1$}

questions:
  slacks:
    section: {en: '### Slack and its price', he: '### החריגה והקנס עליה'}
    points: 2
    prompt:
      en: For given `w` and `b`, return the smallest slacks that meet the constraints, in shape `(N,)`.
      he: בהינתן `w` ו־`b`, החזירו את ערכי החריגה הקטנים ביותר שמקיימים את האילוצים, במערך בגודל `(N,)`.
    function: slacks(X, y, w, b)
    forbid: sklearn
    inputs: {X: 'array(N, d)', y: &signs '2 * labels(N, 2) - 1', w: 'vector(d, -1, 1)', b: 'number(-1, 1)', N: 5..15, d: 2..4}
    where: set(np.digitize(y * (X @ w + b), [0, 1])) == {0, 1, 2}
    cases: [{N: 1, edge: true}]
    mistakes:
      negative:
        code: 1 - y * (X @ w + b)
        hint: &never_negative
          en: A sample beyond the margin earns no reward. Its slack is 0.
          he: דגימה שנמצאת מעבר לשוליים אינה מקטינה את פונקציית המטרה. החריגה שלה היא 0.
      from_hyperplane:
        code: np.maximum(0, -y * (X @ w + b))
        hint:
          en: Slack is measured from the edge of the margin, not from the hyperplane.
          he: החריגה נמדדת מגבול השוליים, ולא מהמישור המפריד.
      only_errors:
        code: slacks(X, y, w, b) * (y * (X @ w + b) < 0)
        hint: &inside_margin
          en: A sample that is on the correct side but inside the margin needs slack too.
          he: גם דגימה שנמצאת בצד הנכון, אך בתוך השוליים, זקוקה לחריגה.
    solution:
      en: |
        Each slack has two lower bounds, so $\xi_i=\max\left(0,1-y_i(\boldsymbol{w}^\top\boldsymbol{x}_i+b)\right)$, the **hinge
        loss**. It is above 1 exactly when the sample is on the wrong side, so the sum bounds the number of errors.
      he: |
        לכל משתנה חריגה יש שני חסמים תחתונים, ולכן $\xi_i=\max\left(0,1-y_i(\boldsymbol{w}^\top\boldsymbol{x}_i+b)\right)$. זהו
        **הפסד ה־hinge**. הוא גדול מ־1 בדיוק כאשר הדגימה בצד הלא נכון, ולכן סכום החריגות חוסם את מספר הטעויות.

  sample_objective:
    prompt:
      en: On the six points of the data set `D`, in the table at the top of the exercise, take $\boldsymbol{w}=[1,1]^\top$, $b=-3$ and $C=2$. What is the objective, with the smallest slacks?
      he: עבור שש הנקודות של המדגם `D`, שבטבלה בראש התרגיל, קחו $\boldsymbol{w}=[1,1]^\top$, $b=-3$ ו־$C=2$. מהו ערך פונקציית המטרה, עם החריגות הקטנות ביותר?
    expect: 12
    from: 1 + 2 * np.sum(slacks(D.X, D.y, np.ones(2), -3.0))
    mistakes:
      only_errors: {answer: 11, hint: *inside_margin}
      negative: {answer: 2, hint: *never_negative}
      no_half:
        answer: 13
        hint: {en: The squared norm is multiplied by one half., he: ריבוע הנורמה מוכפל בחצי.}
      mean:
        answer: 17/6
        hint: &sum_not_mean
          en: In this objective $C$ multiplies the sum of the slacks, not their mean.
          he: בפונקציית המטרה הזו $C$ כופל את סכום החריגות, ולא את הממוצע שלהן.
    solution:
      en: The slacks are $<<slacks(D.X, D.y, np.ones(2), -3), row=True>>$, so it is $1+2\cdot<<slacks(D.X, D.y, np.ones(2), -3).sum()>>=<<sample_objective>>$.
      he: החריגות הן $<<slacks(D.X, D.y, np.ones(2), -3), row=True>>$, ולכן מתקבל $1+2\cdot<<slacks(D.X, D.y, np.ones(2), -3).sum()>>=<<sample_objective>>$.

  gradient_w:
    points: 2
    prompt:
      en: |
        Substituting the smallest slacks leaves a problem with no constraints. Write the gradient of its objective with
        respect to $\boldsymbol{w}$, where no sample is exactly on the edge of the margin. Give a formula, as text, in `w`, `b`, `C`, `x_i` and `y_i`. A
        sum is written `sum_i`, and an indicator is a condition in square brackets, such as `[y_i > 0]`.
      he: |
        לאחר הצבת החריגות הקטנות ביותר מתקבלת בעיה ללא אילוצים. כתבו את הגרדיאנט של פונקציית המטרה שלה לפי $\boldsymbol{w}$,
        בהנחה שאף דגימה אינה בדיוק על גבול השוליים. רשמו נוסחה, כטקסט, בעזרת `w`, `b`, `C`, `x_i` ו־`y_i`. סכום כותבים
        `sum_i`, ואינדיקטור כותבים כתנאי בסוגריים מרובעים, למשל `[y_i > 0]`.
    symbols: {X: 'matrix(N, d)', y: 'vector(N) in {-1, 1}', w: vector(d), b: real, C: positive}
    gradient: {of: '1/2 ‖w‖^2 + C sum_i max(0, 1 - y_i (x_i^T w + b))', wrt: w}
    mistakes:
      all_samples:
        answer: w - C sum_i y_i x_i
        hint:
          en: Beyond the margin the slack is constant, so those samples add nothing to the gradient.
          he: מעבר לשוליים החריגה קבועה, ולכן הדגימות שנמצאות שם אינן תורמות לגרדיאנט.
      only_errors: {answer: 'w - C sum_i [y_i (x_i^T w + b) < 0] y_i x_i', hint: *inside_margin}
      mean: {answer: 'w - C/N sum_i [y_i (x_i^T w + b) < 1] y_i x_i', credit: 0.5, hint: *sum_not_mean}
    solution:
      en: |
        Where a slack is positive its gradient is $-y_i\boldsymbol{x}_i$, and elsewhere it is 0:

        $$\boldsymbol{w}-C\sum_i\left[y_i(\boldsymbol{w}^\top\boldsymbol{x}_i+b)<1\right]y_i\boldsymbol{x}_i .$$
      he: |
        כאשר החריגה חיובית הגרדיאנט שלה הוא $-y_i\boldsymbol{x}_i$, ואחרת הוא 0:

        $$\boldsymbol{w}-C\sum_i\left[y_i(\boldsymbol{w}^\top\boldsymbol{x}_i+b)<1\right]y_i\boldsymbol{x}_i .$$

  two_points:
    points: 2
    prompt:
      en: |
        Another sample has just two points on a line: $x=-2$ with label $-1$, and $x=2$ with label $+1$. By symmetry you may take
        $b=0$. Find the optimal $w$ for $C=0.05$ and for $C=1$, as a list.
      he: |
        במדגם אחר יש רק שתי נקודות על הישר: $x=-2$ עם התגית $-1$, ו־$x=2$ עם התגית $+1$. משיקולי סימטריה אפשר לקחת $b=0$.
        מצאו את $w$ האופטימלי עבור $C=0.05$ ועבור $C=1$, ורשמו את שני הערכים ברשימה.
    expect: [1/5, 1/2]
    each_entry: true
    mistakes:
      always_hard:
        answer: [1/2, 1/2]
        hint:
          en: Even on a separable sample, cheap slack may be worth buying. Compare the objective at a smaller $w$.
          he: גם במדגם פריד, חריגה עשויה להשתלם כשהקנס נמוך. בדקו את פונקציית המטרה עבור $w$ קטן יותר.
      past_the_kink: {answer: [1/5, 4], hint: *never_negative}
      one_slack:
        answer: [1/10, 1/2]
        hint: {en: Each of the two samples pays for its own slack., he: הקנס חל על החריגה של כל אחת משתי הדגימות.}
    solution:
      en: |
        The objective is $\frac{1}{2}w^2+2C\max(0,1-2w)$. Up to $w=\frac{1}{2}$ its derivative is $w-4C$, and beyond that it only
        grows. So $w=\min(4C,\frac{1}{2})$, which gives $<<two_points[0]>>$ and $<<two_points[1]>>$. A small $C$ widens the margin,
        and a large one gives hard SVM.
      he: |
        פונקציית המטרה היא $\frac{1}{2}w^2+2C\max(0,1-2w)$. עד $w=\frac{1}{2}$ נגזרתה היא $w-4C$, ומשם והלאה היא רק עולה. לכן
        $w=\min(4C,\frac{1}{2})$, ומתקבלים הערכים $<<two_points[0]>>$ ו־$<<two_points[1]>>$. ערך קטן של $C$ מרחיב את השוליים,
        וערך גדול מחזיר אותנו ל־SVM קשיח.

  fit_soft_svm:
    points: 4
    prompt:
      en: |
        Return an optimal pair `(w, b)`. The sample has both labels and at most 20 rows, and $0.05\leq C\leq5$. Use any solver, your
        own or a general one such as `scipy.optimize.minimize` with `method="SLSQP"`. The objective, with the smallest slacks, may
        exceed the optimum by 1%. Each call has 15 seconds.
      he: |
        החזירו זוג אופטימלי `(w, b)`. שתי התגיות מופיעות במדגם, יש בו 20 שורות לכל היותר, ומתקיים $0.05\leq C\leq5$. אפשר לכתוב
        אלגוריתם משלכם או להשתמש בפותר כללי, למשל `scipy.optimize.minimize` עם `method="SLSQP"`. ערך פונקציית המטרה, עם החריגות הקטנות ביותר,
        יכול לעלות על האופטימום ב־1% לכל היותר. לכל קריאה מוקצות 15 שניות.
    function: fit_soft_svm(X, y, C)
    forbid: sklearn
    seconds: 15
    inputs:
      y: *signs
      X: (array(N, d, low=-1.5, high=1.5) + np.outer(y, vector(d, -0.7, 0.7)) + vector(d)).round(2)
      C: choice(0.05, 0.2, 0.5, 2.0)
      N: 6..20
      d: 2..3
    draws: {public: 3, hidden: 5}
    cases:
      - {X: [[3, 1], [3.5, 1.5], [5, 2], [2, 0], [4, 3]], y: 'np.array([1, -1, 1, -1, 1])', C: 5, N: 5, d: 2}
      - {X: [[0.5, 0.25], [-0.5, -0.25], [2, 1]], y: 'np.array([1, -1, 1])', C: 4, N: 3, d: 2}
      - {N: 14, C: 0.2}
      - {N: 12, C: 3, hidden: true}
      - {N: 6, d: 1, edge: true}
      - X: [[1, 1], [1, 1], [3, 2], [-1, 0], [3, 2]]
        y: np.array([1, -1, 1, -1, 1])
        C: 2
        edge: true
        hint: {en: 'Samples may coincide, even with opposite labels.', he: 'ייתכנו דגימות זהות, ואפילו עם תגיות הפוכות.'}
    tolerance: 1e-2
    compare:
      by: objective
      result: [w, b]
      minimise: w @ w / 2 + C * np.maximum(0, 1 - y * (X @ w + b)).sum()
      gap: 1%
    # Where many b are optimal, solvers differ. The `assert` keeps those cases out of recognising a mistake.
    mistakes:
      mean:
        code: |
          w, b = fit_soft_svm(X, y, C / len(y))
          assert all(np.sum(slacks(X, y, w, b + e) - slacks(X, y, w, b)) > 0.005 for e in (-0.01, 0.01))
          w, b
        hint: *sum_not_mean
      price_on_norm:
        code: |
          w, b = fit_soft_svm(X, y, 1 / C)
          assert all(np.sum(slacks(X, y, w, b + e) - slacks(X, y, w, b)) > 0.005 for e in (-0.01, 0.01))
          w, b
        hint:
          en: $C$ multiplies the slacks, not the norm. It is the reverse of a regularisation coefficient.
          he: הקבוע $C$ כופל את החריגות, ולא את הנורמה. תפקידו הפוך מזה של מקדם רגולריזציה.
      no_half:
        code: |
          w, b = fit_soft_svm(X, y, C / 2)
          assert all(np.sum(slacks(X, y, w, b + e) - slacks(X, y, w, b)) > 0.005 for e in (-0.01, 0.01))
          w, b
        hint: {en: The squared norm is multiplied by one half., he: ריבוע הנורמה מוכפל בחצי.}
    hint:
      en: Sum the slacks, with no square and no $1/N$, and keep `b` out of the norm. Solvers for smooth functions may stall at the hinge's kink, so make the slacks unknowns of their own.
      he: סכמו את החריגות, בלי ריבוע ובלי $1/N$, ואל תכללו את `b` בנורמה. פותרים לפונקציות חלקות עלולים להיתקע בנקודת השבירה של ההפסד, ולכן כדאי להגדיר את החריגות כנעלמים נפרדים.
    solution:
      en: |
        With the slacks as unknowns, this is a smooth problem with linear constraints, which SLSQP solves. The code below needs only
        numpy. It moves weight between pairs of $\beta_i=\alpha_i y_i$ until no two samples disagree about $b$. The one change from
        hard SVM is the ceiling $\alpha_i\leq C$, which limits the pull of any one sample.
      he: |
        כשהחריגות הן נעלמים, זו בעיה חלקה עם אילוצים לינאריים, ו־SLSQP פותר אותה. הקוד המצורף מסתפק ב־numpy: הוא מעביר משקל בין
        זוגות של $\beta_i=\alpha_i y_i$, עד שאין שתי דגימות שדרישותיהן מ־$b$ סותרות. השינוי היחיד לעומת SVM קשיח הוא התקרה
        $\alpha_i\leq C$, שמגבילה את השפעתה של כל דגימה.

  larger_c:
    prompt:
      en: We raise $C$ and train again on the same sample. Which of these can never increase?
      he: נגדיל את $C$ ונאמן מחדש על אותו מדגם. איזה מהגדלים הבאים אינו יכול לגדול?
    options:
      a: {en: 'The norm of $\boldsymbol{w}$.', he: 'הנורמה של $\boldsymbol{w}$.'}
      b: {en: The error on new samples., he: השגיאה על דגימות חדשות.}
      c: {en: The sum of the slacks., he: סכום החריגות.}
      d: {en: The optimal value of the objective., he: הערך האופטימלי של פונקציית המטרה.}
    expect: c
    mistakes:
      norm:
        answer: a
        hint: {en: Look at your answer for the two points., he: הסתכלו בתשובה שלכם עבור שתי הנקודות.}
      test_error:
        answer: b
        hint: {en: Fitting the sample more closely may mean fitting its noise., he: התאמה הדוקה יותר למדגם עלולה להיות התאמה לרעש שבו.}
      objective:
        answer: d
        hint: {en: 'For fixed parameters, what does a higher price do to the total?', he: 'כאשר הפרמטרים קבועים, כיצד משפיע קנס גבוה יותר על הסכום הכולל?'}
    solution:
      en: |
        The sum of the slacks. Each optimum is at least as good as the other at its own $C$, and adding the two inequalities gives
        $(C'-C)\left(\sum_i\xi'_i-\sum_i\xi_i\right)\leq0$. The price is a narrower margin and perhaps overfitting, so $C$ is chosen by validation.
      he: |
        סכום החריגות. כל אחד משני הפתרונות טוב לפחות כמו האחר עבור ה־$C$ שלו, וחיבור שני אי־השוויונות נותן
        $(C'-C)\left(\sum_i\xi'_i-\sum_i\xi_i\right)\leq0$. בתמורה השוליים נעשים צרים וייתכן שתהיה התאמת יתר, ולכן בוחרים את $C$ בעזרת מדגם אימות.

  phi_kernel:
    section: {en: '### Kernels', he: '### פונקציות גרעין'}
    points: 2
    prompt:
      en: |
        Show that $K(\boldsymbol{u},\boldsymbol{v})=(1+\boldsymbol{u}^\top\boldsymbol{v})^2$ is a kernel on $\mathbb{R}^2$. For `X` of shape
        `(N, 2)`, return features with one row for each sample, whose inner products are $K$. Any order and number of columns will do.
      he: |
        הראו שהפונקציה $K(\boldsymbol{u},\boldsymbol{v})=(1+\boldsymbol{u}^\top\boldsymbol{v})^2$ היא גרעין מעל $\mathbb{R}^2$. עבור `X` בגודל
        `(N, 2)`, החזירו מאפיינים, שורה לכל דגימה, שהמכפלות הפנימיות ביניהם הן $K$. סדר העמודות ומספרן נתונים לבחירתכם.
    function: phi_kernel(X)
    forbid: sklearn
    inputs: {U: 'array(N, 2)', V: 'array(n, 2)', N: 2..8, n: 3..9}
    run: np.inner(phi_kernel(U), phi_kernel(V))
    mistakes:
      plain_monomials:
        code: np.column_stack([np.ones(len(X)), X, X**2, X.prod(axis=1)])
        hint:
          en: These are the right monomials, but some appear twice when you multiply out the square. Scale them.
          he: אלה המונומים הנכונים, אבל חלקם מופיעים פעמיים כשפותחים את הריבוע. הכפילו אותם במקדם מתאים.
      doubled:
        code: np.column_stack([np.ones(len(X)), 2 * X, X**2, 2 * X.prod(axis=1)])
        hint:
          en: A feature's coefficient enters the inner product twice, once from each vector.
          he: המקדם של מאפיין נכנס למכפלה הפנימית פעמיים, פעם מכל וקטור.
    solution:
      en: |
        Multiplying out gives $\Phi(\boldsymbol{x})=[1,\sqrt{2}x_1,\sqrt{2}x_2,x_1^2,x_2^2,\sqrt{2}x_1x_2]^\top$.
      he: |
        מפתיחת הסוגריים מתקבל $\Phi(\boldsymbol{x})=[1,\sqrt{2}x_1,\sqrt{2}x_2,x_1^2,x_2^2,\sqrt{2}x_1x_2]^\top$.

  feature_count:
    prompt:
      en: |
        On $\mathbb{R}^d$ the same kernel takes only $O(d)$ operations. Written out, its $\Phi$ has one feature for each distinct
        monomial of $\boldsymbol{x}$ that it uses. How many features is that? Write a formula in `d`.
      he: |
        מעל $\mathbb{R}^d$, חישוב אותו גרעין דורש $O(d)$ פעולות בלבד. בכתיבה מפורשת של $\Phi$ יש מאפיין אחד לכל מונום של
        $\boldsymbol{x}$ שמופיע בה, בלי חזרות. כמה מאפיינים יש ב־$\Phi$? כתבו נוסחה בעזרת `d`.
    symbols: {d: integer 1..30}
    formula: (d + 1) (d + 2) / 2
    mistakes:
      ordered_pairs:
        answer: 1 + d + d^2
        hint: &same_monomial
          en: $x_1x_2$ and $x_2x_1$ are the same monomial. Count each once.
          he: המכפלות $x_1x_2$ ו־$x_2x_1$ הן אותו מונום. ספרו כל מונום פעם אחת.
      all_products: {answer: (d + 1)^2, hint: *same_monomial}
      only_quadratic:
        answer: d (d + 1) / 2
        hint: {en: The 1 in the kernel brings in monomials of lower degree too., he: בגלל הקבוע 1 שבגרעין מופיעים גם מונומים ממעלה נמוכה יותר.}
    solution:
      en: |
        There are one constant, $d$ linear monomials and $d(d+1)/2$ quadratic ones, $(d+1)(d+2)/2$ in all. For $d=1000$, an inner
        product of length 1000 does the work of one of length $<<1001 * 1002 // 2>>$.
      he: |
        יש קבוע אחד, $d$ מונומים לינאריים ו־$d(d+1)/2$ מונומים ריבועיים, ובסך הכול $(d+1)(d+2)/2$. עבור $d=1000$, מכפלה פנימית
        באורך 1000 מחליפה מכפלה פנימית באורך $<<1001 * 1002 // 2>>$.

  gaussian_kernel:
    points: 2
    prompt:
      en: |
        The Gaussian kernel stands for infinitely many features. Compute it between each row of `U`, of shape `(n, d)`, and each
        row of `V`, of shape `(N, d)`. Return shape `(n, N)`.

        $$K(\boldsymbol{u},\boldsymbol{v})=\exp\left(-\frac{\lVert\boldsymbol{u}-\boldsymbol{v}\rVert^2}{2\sigma^2}\right)$$
      he: |
        הגרעין הגאוסי מייצג אינסוף מאפיינים. חשבו אותו בין כל שורה של `U`, שגודלו `(n, d)`, לבין כל שורה של `V`, שגודלו
        `(N, d)`. החזירו מערך בגודל `(n, N)`.

        $$K(\boldsymbol{u},\boldsymbol{v})=\exp\left(-\frac{\lVert\boldsymbol{u}-\boldsymbol{v}\rVert^2}{2\sigma^2}\right)$$
    function: gaussian_kernel(U, V, sigma)
    forbid: sklearn
    inputs: {U: 'array(n, d, low=-2, high=2)', V: 'array(N, d, low=-2, high=2)', sigma: 0.7..3.0, n: 2..5, N: 3..9, d: 2..4}
    cases:
      - {V: U, edge: true}
      - {n: 1, d: 1, edge: true}
      - {V: U, n: 40, d: 8, edge: true, hidden: true}
    mistakes:
      distance_not_squared:
        code: np.exp(-np.linalg.norm(U[:, None] - V, axis=2) / (2 * sigma**2))
        hint: {en: The exponent holds the squared distance., he: במעריך מופיע ריבוע המרחק.}
      no_brackets:
        code: gaussian_kernel(U, V, 1 / sigma)
        hint:
          en: '`a / 2 * sigma**2` multiplies by $\sigma^2$. Put the whole denominator in brackets.'
          he: הביטוי `a / 2 * sigma**2` כופל ב־$\sigma^2$. הקיפו את כל המכנה בסוגריים.
      no_two:
        code: gaussian_kernel(U, V, sigma) ** 2
        hint: {en: The 2 in the denominator is missing., he: חסר הגורם 2 במכנה.}
    solution:
      en: The array `U[:, None] - V` holds all the differences, in shape `(n, N, d)`. Square it and sum over the last axis.
      he: המערך `U[:, None] - V` מכיל את כל ההפרשים, וגודלו `(n, N, d)`. מעלים אותו בריבוע וסוכמים לאורך הציר האחרון.

  kernel_scores:
    points: 2
    prompt:
      en: |
        A kernel SVM was trained, and gave `alpha`, of shape `(N,)`, and `b`. `K[k, i]` is the kernel between new point $k$ and
        sample $i$, in shape `(n, N)`. Return $\boldsymbol{w}^\top\Phi(\boldsymbol{x})+b$ for each new point, in shape `(n,)`, without
        taking its sign.
      he: |
        באימון SVM עם גרעין התקבלו המערך `alpha`, שגודלו `(N,)`, והמספר `b`. האיבר `K[k, i]` הוא ערך הגרעין בין נקודה חדשה $k$
        לדגימה $i$, וגודל המערך `(n, N)`. החזירו את $\boldsymbol{w}^\top\Phi(\boldsymbol{x})+b$ לכל נקודה חדשה, במערך בגודל
        `(n,)`, בלי לקחת את הסימן.
    function: kernel_scores(K, y, alpha, b)
    inputs: {K: 'array(n, N, low=0, high=1)', y: *signs, alpha: 'vector(N, -0.5, 2).clip(0)', b: number(), n: 2..6, N: 4..10}
    mistakes:
      no_labels:
        code: K @ alpha + b
        hint: {en: 'Each sample pulls towards its own class, so its label enters the sum.', he: 'כל דגימה מושכת לכיוון המחלקה שלה, ולכן התגית שלה מופיעה בסכום.'}
      bias_in_sum:
        code: K @ (alpha * y) + len(y) * b
        hint: {en: 'Add `b` once, outside the sum.', he: 'הוסיפו את `b` פעם אחת, מחוץ לסכום.'}
    solution:
      en: |
        Substituting $\boldsymbol{w}=\sum_i\alpha_i y_i\Phi(\boldsymbol{x}_i)$ gives $\sum_i\alpha_i y_i K(\boldsymbol{x},\boldsymbol{x}_i)+b$.
        Only the support vectors count, so the cost grows with their number, and not with the number of features.
      he: |
        מהצבת $\boldsymbol{w}=\sum_i\alpha_i y_i\Phi(\boldsymbol{x}_i)$ מתקבל $\sum_i\alpha_i y_i K(\boldsymbol{x},\boldsymbol{x}_i)+b$.
        רק וקטורי התמיכה תורמים לסכום, ולכן עלות החיזוי תלויה במספרם, ולא במספר המאפיינים.
