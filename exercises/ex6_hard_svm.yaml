title: {en: Hard SVM, he: מסווג SVM קשיח}

theory:
  en: |
    A linear classifier $h(\boldsymbol{x})=\operatorname{sign}(\boldsymbol{w}^\top\boldsymbol{x}+b)$ splits the space with a
    hyperplane. If one hyperplane separates the labels $y_i=\pm1$, many do. **Hard SVM** picks the one with the widest
    **margin**, the distance to the nearest sample. Multiplying $\boldsymbol{w}$ and $b$ by a positive constant does not change the classifier,
    so we may fix their scale, and the problem becomes convex:

    $$\min_{\boldsymbol{w},b}\ \frac{1}{2}\lVert\boldsymbol{w}\rVert^2\qquad\text{s.t.}\qquad
    y_i\left(\boldsymbol{w}^\top\boldsymbol{x}_i+b\right)\geq1\quad\forall i .$$

    The samples whose constraints hold with equality are the **support vectors**. The optimum has Lagrange multipliers
    $\alpha_i\geq0$, which are 0 for all other samples, such that

    $$\boldsymbol{w}=\sum_i\alpha_i y_i\boldsymbol{x}_i,\qquad\sum_i\alpha_i y_i=0 .$$
  he: |
    מסווג לינארי $h(\boldsymbol{x})=\operatorname{sign}(\boldsymbol{w}^\top\boldsymbol{x}+b)$ מחלק את המרחב בעזרת
    על־מישור. אם יש מישור אחד שמפריד בין התגיות $y_i=\pm1$, יש רבים כאלה. מסווג **SVM קשיח** בוחר את המישור בעל
    **השוליים** הרחבים ביותר, כלומר את זה שמרחקו מהדגימה הקרובה ביותר מרבי. הכפלת $\boldsymbol{w}$ ו־$b$ באותו קבוע חיובי
    אינה משנה את המסווג, ולכן אפשר לקבע את קנה המידה שלהם ולקבל בעיה קמורה:

    $$\min_{\boldsymbol{w},b}\ \frac{1}{2}\lVert\boldsymbol{w}\rVert^2\qquad\text{s.t.}\qquad
    y_i\left(\boldsymbol{w}^\top\boldsymbol{x}_i+b\right)\geq1\quad\forall i .$$

    הדגימות שהאילוץ שלהן מתקיים בשוויון נקראות **וקטורי התמיכה**. בפתרון האופטימלי קיימים כופלי לגרנז׳ $\alpha_i\geq0$,
    שמתאפסים בכל שאר הדגימות, ומקיימים

    $$\boldsymbol{w}=\sum_i\alpha_i y_i\boldsymbol{x}_i,\qquad\sum_i\alpha_i y_i=0 .$$

statement:
  en: |
    You will solve one small problem with a pencil, and then any separable problem in code. In the functions, `X` has shape
    `(N, d)`, `y` has shape `(N,)` and holds $\pm1$, `w` has shape `(d,)` and is not zero, and `b` is a number. Do not change the inputs.
  he: |
    בתרגיל זה תפתרו ידנית את הבעיה עבור מדגם קטן, ואחר כך תכתבו קוד שפותר אותה לכל מדגם פריד לינארית. בפונקציות, המערך `X` הוא בגודל `(N, d)`, המערך `y`
    בגודל `(N,)` וערכיו $\pm1$, הווקטור `w` בגודל `(d,)` ושונה מאפס, ו־`b` הוא מספר. אל תשנו את הקלט.

datasets:
  D:
    X: [[-1, -1], [0, 1], [2, 0], [1, 4], [2, 2], [4, 2]]
    y: [-1, -1, -1, 1, 1, 1]

figures:
  - caption: {en: The two classes of the sample., he: שתי המחלקות במדגם.}
    x_label: $x_1$
    y_label: $x_2$
    equal_axes: true
    series:
      - &positives {kind: points, x: 'D.X[D.y > 0, 0]', y: 'D.X[D.y > 0, 1]', label: $y=+1$}
      - &negatives {kind: points, x: 'D.X[D.y < 0, 0]', y: 'D.X[D.y < 0, 1]', label: $y=-1$}

questions:
  distance:
    section: {en: '### The margin', he: '### השוליים'}
    prompt:
      en: |
        Write the signed distance of a point $\boldsymbol{x}$ with label $y$ from the hyperplane
        $\boldsymbol{w}^\top\boldsymbol{x}+b=0$: positive if the point is on the correct side, and negative if not. Give a formula
        in `x`, `y`, `w` and `b`, as text. A norm is written `norm(v)`.
      he: |
        כתבו את המרחק המסומן של נקודה $\boldsymbol{x}$ בעלת תגית $y$ מהמישור $\boldsymbol{w}^\top\boldsymbol{x}+b=0$: חיובי
        אם הנקודה בצד הנכון, ושלילי אם לא. רשמו נוסחה בעזרת `x`, `y`, `w` ו־`b`, כטקסט. נורמה כותבים כך: `norm(v)`.
    symbols: {x: vector(d), w: vector(d), b: real, y: 'in {-1, 1}'}
    formula: y (w^T x + b) / ‖w‖
    mistakes:
      unscaled:
        answer: y (w^T x + b)
        hint: &unscaled
          en: Doubling $\boldsymbol{w}$ and $b$ leaves the hyperplane where it is, but it doubles your result.
          he: הכפלת $\boldsymbol{w}$ ו־$b$ בשתיים משאירה את המישור במקומו, אבל מכפילה את התוצאה שלכם.
      squared_norm:
        answer: y (w^T x + b) / ‖w‖^2
        hint: &squared_norm
          en: Project on a normal of length 1. Dividing by $\boldsymbol{w}^\top\boldsymbol{w}$ does not give one.
          he: יש להטיל על נורמל שאורכו 1. חלוקה ב־$\boldsymbol{w}^\top\boldsymbol{w}$ אינה נותנת וקטור כזה.
      unsigned:
        answer: abs(w^T x + b) / ‖w‖
        hint: &unsigned
          en: A misclassified point must get a negative distance. Use its label, not an absolute value.
          he: נקודה שסווגה לא נכון צריכה לקבל מרחק שלילי. השתמשו בתגית שלה, ולא בערך מוחלט.
    solution:
      en: |
        Take any $\boldsymbol{x}_0$ on the hyperplane, so that $\boldsymbol{w}^\top\boldsymbol{x}_0=-b$, and project
        $\boldsymbol{x}-\boldsymbol{x}_0$ on the unit normal. With the label's sign, this is
        $y(\boldsymbol{w}^\top\boldsymbol{x}+b)/\lVert\boldsymbol{w}\rVert$.
      he: |
        ניקח נקודה $\boldsymbol{x}_0$ על המישור, כך ש־$\boldsymbol{w}^\top\boldsymbol{x}_0=-b$, ונטיל את
        $\boldsymbol{x}-\boldsymbol{x}_0$ על הנורמל שאורכו 1. לאחר הכפלה בתגית מתקבל
        $y(\boldsymbol{w}^\top\boldsymbol{x}+b)/\lVert\boldsymbol{w}\rVert$.

  margin_of:
    points: 2
    prompt:
      en: |
        Return the margin of the given hyperplane, which need not be optimal: the least signed distance over the sample. It is negative if a sample is misclassified.
      he: |
        החזירו את השוליים של המישור הנתון, שאינו בהכרח אופטימלי: המרחק המסומן הקטן ביותר במדגם. התוצאה שלילית אם יש דגימה שסווגה לא נכון.
    function: margin_of(X, y, w, b)
    inputs: {X: 'array(N, d)', w: vector(d), b: number(), y: 'np.where(X @ w + b > 0, 1, -1)', N: 3..12, d: 2..4}
    where: np.abs(X @ w + b).min() > 0.05
    cases:
      - {X: [[1, 2], [4, 1], [0, -1]], y: [1, 1, -1], w: [3, 4], b: -1, N: 3, d: 2}
      - {y: '2 * labels(N, 2) - 1', N: 9}
      - {y: '2 * labels(N, 2) - 1', N: 12, hidden: true}
      - {N: 1, edge: true}
    mistakes:
      unscaled: {code: 'np.min(y * (X @ w + b))', hint: *unscaled}
      squared_norm: {code: 'np.min(y * (X @ w + b)) / (w @ w)', hint: *squared_norm}
      unsigned: {code: 'np.abs(X @ w + b).min() / np.linalg.norm(w)', hint: *unsigned}
      assumed_optimal:
        code: 1 / np.linalg.norm(w)
        hint:
          en: That holds only when the nearest sample meets its constraint with equality. Here `w` and `b` have any scale.
          he: זה נכון רק כאשר הדגימה הקרובה ביותר מקיימת את האילוץ בשוויון. כאן קנה המידה של `w` ושל `b` שרירותי.
    solution:
      en: Compute `y * (X @ w + b)` for all the samples at once, take the minimum, and divide by the norm of `w`.
      he: מחשבים את `y * (X @ w + b)` לכל הדגימות בבת אחת, לוקחים את המינימום ומחלקים בנורמה של `w`.

  hyperplane:
    section: {en: '### By hand', he: '### חישוב ידני'}
    points: 2
    prompt:
      en: |
        Solve the problem for the sample above, and give $[w_1,w_2,b]$. Guess the support vectors from the figure, solve their
        equations, and check the other constraints.
      he: |
        פתרו את הבעיה עבור המדגם שלמעלה, ורשמו את $[w_1,w_2,b]$. נחשו מהאיור מהם וקטורי התמיכה, פתרו את המשוואות שלהם,
        ובדקו את שאר האילוצים.
    expect: [1/2, 1, -2]
    mistakes:
      any_scale:
        answer: [1, 2, -4]
        credit: 0.5
        hint: &fix_scale
          en: This is the right line, but its scale is not free. The support vectors must give exactly $\pm1$.
          he: זהו הישר הנכון, אבל קנה המידה אינו חופשי. וקטורי התמיכה צריכים לתת בדיוק $\pm1$.
      unit_normal: {answer: '1/sqrt(5)·[1, 2, -4]', credit: 0.5, hint: *fix_scale}
      nearest_pair:
        answer: [0, 1, -1]
        hint:
          en: This bisects the nearest pair of opposite samples. Check the constraints of all the others.
          he: זהו האנך האמצעי בין שתי הדגימות הקרובות ביותר ששייכות למחלקות שונות. בדקו את האילוצים של כל השאר.
    solution:
      en: |
        The support vectors are $(0,1)$, $(2,0)$ and $(2,2)$. Their equations, $w_2+b=-1$, $2w_1+b=-1$ and $2w_1+2w_2+b=1$, give
        $<<hyperplane, row=True>>$. The left sides of the six constraints are then
        $<<D.y * (D.X @ hyperplane[:2] + hyperplane[2]), row=True>>$, all at least 1.
      he: |
        וקטורי התמיכה הם $(0,1)$, $(2,0)$ ו־$(2,2)$. מהמשוואות שלהם, $w_2+b=-1$, $2w_1+b=-1$ ו־$2w_1+2w_2+b=1$, מתקבל
        $<<hyperplane, row=True>>$. אגפי שמאל של ששת האילוצים הם אז
        $<<D.y * (D.X @ hyperplane[:2] + hyperplane[2]), row=True>>$, וכולם לפחות 1.
    solution_figures:
      - caption: {en: The optimal line and the edges of its margin., he: הישר האופטימלי וגבולות השוליים שלו.}
        x_label: $x_1$
        y_label: $x_2$
        equal_axes: true
        code: |
          t = np.array([-1.5, 4.5])
          level = lambda value: (value - hyperplane[2] - hyperplane[0] * t) / hyperplane[1]
        series:
          - *positives
          - *negatives
          - {x: t, y: level(0)}
          - {kind: dashed, x: '[*t, np.nan, *t]', y: '[*level(1), np.nan, *level(-1)]'}

  margin:
    prompt:
      en: What is the margin of that solution, from the line to the nearest sample?
      he: מהם השוליים של הפתרון הזה, כלומר המרחק מהישר לדגימה הקרובה ביותר?
    expect: 2/sqrt(5)
    from: 1 / np.linalg.norm(hyperplane[:2])
    mistakes:
      both_sides:
        answer: 4/sqrt(5)
        hint: {en: That is the width of the whole strip. Measure one side only., he: זהו רוחב הרצועה כולה. מדדו צד אחד בלבד.}
      squared_norm: {answer: 0.8, hint: *squared_norm}
      with_bias:
        answer: 1/sqrt(5.25)
        hint: {en: 'The norm is of $\boldsymbol{w}$ alone, without $b$.', he: 'הנורמה היא של $\boldsymbol{w}$ בלבד, בלי $b$.'}
    solution:
      en: |
        A support vector is at distance $1/\lVert\boldsymbol{w}\rVert=2/\sqrt{5}\approx<<margin, 4>>$. This is why the least
        norm gives the widest margin.
      he: |
        וקטור תמיכה נמצא במרחק $1/\lVert\boldsymbol{w}\rVert=2/\sqrt{5}\approx<<margin, 4>>$. זו הסיבה שהנורמה הקטנה ביותר
        נותנת את השוליים הרחבים ביותר.

  multipliers:
    points: 2
    prompt:
      en: Find the six multipliers $\alpha_i$, in the order of the table.
      he: מצאו את ששת כופלי לגרנז׳ $\alpha_i$, לפי הסדר שבטבלה.
    expect: 1/8·[0, 2, 3, 0, 5, 0]
    from: |
      alphas = np.zeros(6)
      alphas[[1, 2, 4]] = np.linalg.solve([[0, -2, 2], [-1, 0, 2], [-1, -1, 1]], [*hyperplane[:2], 0])
      alphas
    mistakes:
      with_labels:
        answer: 1/8·[0, -2, -3, 0, 5, 0]
        hint:
          en: These are the products $\alpha_i y_i$. The multipliers themselves are never negative.
          he: אלה המכפלות $\alpha_i y_i$. הכופלים עצמם לעולם אינם שליליים.
    hint:
      en: Only the support vectors have a nonzero multiplier. The two sums at the top of the exercise give enough equations for them.
      he: רק לווקטורי התמיכה יש כופל שונה מאפס. שני הסכומים שבראש התרגיל נותנים די משוואות כדי למצוא אותם.
    solution:
      en: |
        The three unknowns satisfy $2\alpha_5-2\alpha_3=w_1$, $2\alpha_5-\alpha_2=w_2$ and $\alpha_5=\alpha_2+\alpha_3$, so
        $\boldsymbol{\alpha}=<<multipliers, row=True>>$. None is negative, which proves that our guess is the optimum.
      he: |
        שלושת הנעלמים מקיימים $2\alpha_5-2\alpha_3=w_1$, $2\alpha_5-\alpha_2=w_2$ ו־$\alpha_5=\alpha_2+\alpha_3$, ולכן
        $\boldsymbol{\alpha}=<<multipliers, row=True>>$. אף כופל אינו שלילי, וזו ההוכחה שהניחוש שלנו הוא הפתרון האופטימלי.

  fit_hard_svm:
    section: {en: '### Any separable sample', he: '### מדגם פריד כלשהו'}
    points: 4
    prompt:
      en: |
        Return the optimal pair `(w, b)`. The sample is linearly separable, has both labels, and has at most 20 rows. Use any
        solver, your own or a general one such as `scipy.optimize.minimize` with `method="SLSQP"`. Each
        constraint may be missed by 0.001, and the objective may exceed the optimum by 1%. Each call has 15 seconds.
      he: |
        החזירו את הזוג האופטימלי `(w, b)`. המדגם פריד לינארית, שתי התגיות מופיעות בו, ויש בו 20 שורות לכל היותר. אפשר לכתוב
        אלגוריתם משלכם או להשתמש בפותר כללי, למשל `scipy.optimize.minimize` עם `method="SLSQP"`. מותר להפר כל אילוץ
        ב־0.001, ולחרוג ב־1% מהערך האופטימלי של פונקציית המטרה. לכל קריאה מוקצות 15 שניות.
    function: fit_hard_svm(X, y)
    forbid: sklearn
    seconds: 15
    inputs:
      y: 2 * labels(N, 2) - 1
      normal: '(lambda v: v / np.linalg.norm(v))(rng.normal(size=d))'
      cloud: array(N, d, low=-2, high=2)
      X: (cloud + np.outer(y * vector(N, 0.3, 2) - cloud @ normal, normal) + vector(d)).round(2)
      N: 5..20
      d: 2..4
    draws: {public: 3, hidden: 5}
    cases:
      - {X: [[3, 1], [3.2, 1.1], [5, 4], [1, 0]], y: 'np.array([-1, 1, 1, -1])', N: 4, d: 2}
      - {N: 2, d: 3, edge: true}
      - {N: 6, d: 1, edge: true}
    tolerance: 1e-2
    compare:
      by: objective
      result: [w, b]
      minimise: w @ w / 2
      gap: 1%
      holds:
        - that: y * (X @ w + b) > 0
          hint:
            en: Your hyperplane misclassifies a sample. Check the direction of the constraints and the sign of `b`.
            he: המישור שלכם טועה בסיווג של אחת הדגימות. בדקו את כיוון האילוצים ואת הסימן של `b`.
        - that: y * (X @ w + b) >= 1
          hint:
            en: Your hyperplane separates the classes, but each sample must reach 1, not just 0.
            he: המישור שלכם מפריד בין המחלקות, אבל כל דגימה צריכה להגיע ל־1, ולא רק ל־0.
    mistakes:
      unit_normal:
        code: |
          w, b = fit_hard_svm(X, y)
          w / np.linalg.norm(w), b / np.linalg.norm(w)
        credit: 0.5
        hint: *fix_scale
      bias_negated:
        code: |
          w, b = fit_hard_svm(X, y)
          w, -b
        hint:
          en: Here the hyperplane is $\boldsymbol{w}^\top\boldsymbol{x}+b=0$, with a plus.
          he: כאן המישור הוא $\boldsymbol{w}^\top\boldsymbol{x}+b=0$, עם סימן חיבור.
    hint:
      en: The objective depends on `w` alone. If you appended a column of ones to `X`, keep `b` out of the norm.
      he: פונקציית המטרה תלויה ב־`w` בלבד. אם הוספתם ל־`X` עמודת אחדות, אל תכללו את `b` בנורמה.
    solution:
      en: |
        The shortest way is to hand SLSQP the $d+1$ unknowns and the $N$ linear constraints. The code below needs only numpy. It
        works on $\beta_i=\alpha_i y_i$: each step finds the two samples that disagree most about $b$, and moves weight from one
        to the other, which keeps $\sum_i\beta_i=0$. When no two disagree, the optimality conditions hold.
      he: |
        הדרך הקצרה היא להעביר ל־SLSQP את $d+1$ הנעלמים ואת $N$ האילוצים הלינאריים. הקוד המצורף מסתפק ב־numpy, ועובד עם
        $\beta_i=\alpha_i y_i$: בכל צעד הוא מוצא את שתי הדגימות שהסתירה בין דרישותיהן מ־$b$ היא הגדולה ביותר, ומעביר משקל מאחת לשנייה, כך
        שנשמר $\sum_i\beta_i=0$. כשלא נותרת סתירה, תנאי האופטימליות מתקיימים.

  leaves_solution:
    section: {en: '### What the solution depends on', he: '### במה תלוי הפתרון'}
    prompt:
      en: Which change is sure to leave the optimal $\boldsymbol{w}$ and $b$ as they are, in any separable sample?
      he: איזה שינוי ישאיר בוודאות את $\boldsymbol{w}$ ואת $b$ האופטימליים כפי שהם, בכל מדגם פריד?
    options:
      a: {en: Adding a sample that the classifier already gets right., he: הוספת דגימה שהמסווג כבר מסווג נכון.}
      b: {en: Multiplying all the features by 10., he: הכפלת כל המאפיינים ב־10.}
      c: {en: Adding the same vector to all the samples., he: הוספת אותו וקטור לכל הדגימות.}
      d: {en: Removing all the samples that are not support vectors., he: הסרת כל הדגימות שאינן וקטורי תמיכה.}
    expect: d
    mistakes:
      inside_margin:
        answer: a
        hint: {en: A sample can be on the correct side and still inside the margin., he: דגימה יכולה להיות בצד הנכון ובכל זאת בתוך השוליים.}
      scaled:
        answer: b
        hint: {en: 'All distances grow, the margin too. What does that do to the norm?', he: 'כל המרחקים גדלים, וגם השוליים. מה קורה אז לנורמה?'}
      shifted:
        answer: c
        hint: {en: 'The hyperplane moves with the samples. Which parameter says where it is?', he: 'המישור זז יחד עם הדגימות. איזה פרמטר קובע את מיקומו?'}
    solution:
      en: |
        The other samples have $\alpha_i=0$, so the optimality conditions hold without them. A new sample inside the margin breaks
        a constraint, scaling divides $\boldsymbol{w}$ by 10, and a shift changes $b$.
      he: |
        לשאר הדגימות יש $\alpha_i=0$, ולכן תנאי האופטימליות מתקיימים גם בלעדיהן. דגימה חדשה בתוך השוליים מפרה אילוץ, הכפלת
        המאפיינים מחלקת את $\boldsymbol{w}$ ב־10, והזזה משנה את $b$.

  with_outlier:
    prompt:
      en: We add the point $(2,3)$ to the sample above, with the label $-1$. What happens to the problem?
      he: נוסיף למדגם שלמעלה את הנקודה $(2,3)$, עם התגית $-1$. מה יקרה לבעיה?
    options:
      a: {en: 'The solution stays, and misclassifies the new point.', he: 'הפתרון לא ישתנה, ויטעה בנקודה החדשה.'}
      b: {en: It has no solution., he: לא יהיה לה פתרון.}
      c: {en: 'It has one solution, with a narrower margin.', he: 'יהיה לה פתרון יחיד, בעל שוליים צרים יותר.'}
      d: {en: It has many solutions., he: יהיו לה פתרונות רבים.}
    expect: b
    mistakes:
      tolerated:
        answer: a
        hint: {en: Every constraint must hold. None can be traded for a wider margin., he: כל האילוצים חייבים להתקיים. אי אפשר לוותר על אחד מהם תמורת שוליים רחבים.}
      narrower:
        answer: c
        hint: {en: 'Mark the point on the figure, and try to draw the line.', he: 'סמנו את הנקודה באיור, ונסו לשרטט את הישר.'}
      many:
        answer: d
        hint: {en: A new constraint can only shrink the feasible set., he: אילוץ חדש יכול רק לצמצם את התחום האפשרי.}
    solution:
      en: |
        The point lies inside the triangle of the positive samples, so no line separates the classes and the constraints cannot
        all hold. One wrong label is enough to break hard SVM, which is the reason for soft SVM.
      he: |
        הנקודה נמצאת בתוך המשולש של הדגימות החיוביות, ולכן אין ישר שמפריד בין המחלקות ואי אפשר לקיים את כל האילוצים. די
        בתגית שגויה אחת כדי להכשיל SVM קשיח, ומכאן הצורך ב־SVM רך.
