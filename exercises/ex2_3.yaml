title: {en: Polynomial features in several variables, he: מאפיינים פולינומיים בכמה משתנים}

theory:
  en: |
    A linear model with features $\varphi_1,\dots,\varphi_M$ can express exactly their linear combinations, their **span**.
    Two feature maps with the same span give the same best predictor, only with other parameters. A polynomial of degree
    at most $k$ in $\boldsymbol{x}\in\mathbb{R}^d$ is a combination of the monomials whose powers add up to at most $k$:

    $$x_1^{p_1}x_2^{p_2}\cdots x_d^{p_d},\qquad p_1+p_2+\dots+p_d\le k .$$
  he: |
    מודל לינארי עם המאפיינים $\varphi_1,\dots,\varphi_M$ יכול לבטא בדיוק את הצירופים הלינאריים שלהם, כלומר את **המרחב שהם פורשים**.
    שתי פונקציות מאפיינים שפורשות אותו מרחב נותנות אותו חזאי אופטימלי, רק עם פרמטרים אחרים. פולינום ממעלה $k$ לכל היותר
    ב־$\boldsymbol{x}\in\mathbb{R}^d$ הוא צירוף של המונומים שסכום החזקות שלהם הוא לכל היותר $k$:

    $$x_1^{p_1}x_2^{p_2}\cdots x_d^{p_d},\qquad p_1+p_2+\dots+p_d\le k .$$

statement:
  en: |
    Your features are judged by their span, so any order and any basis will do. Use no more features than are needed:
    one that is a combination of the others makes $X^\top X$ singular.
  he: |
    המאפיינים שלכם נבדקים לפי המרחב שהם פורשים, ולכן כל סדר וכל בסיס יתקבלו. אל תשתמשו ביותר מאפיינים מהנדרש:
    מאפיין שהוא צירוף של האחרים הופך את $X^\top X$ לבלתי הפיכה.

features:
  quadratic: {of: [x_1, x_2], formula: '[1, x_1, x_2, x_1 x_2, x_1^2, x_2^2]'}

figures:
  - caption:
      en: Level curves of two quadratics. No weights on $x_1^2$ and $x_2^2$ alone can tilt an ellipse.
      he: קווי גובה של שני פולינומים ממעלה 2. משקלים על $x_1^2$ ועל $x_2^2$ בלבד אינם יכולים להטות אליפסה.
    x_label: $x_1$
    y_label: $x_2$
    equal_axes: true
    code: |
      t = np.linspace(0, 2 * np.pi, 121)
      u, v = 2 * np.cos(t), np.sin(t)
    series:
      - {x: u, y: v, label: {en: upright, he: ישרה}}
      - {kind: dashed, x: 0.8 * u - 0.6 * v, y: 0.6 * u + 0.8 * v, label: {en: tilted, he: מוטה}}

questions:
  phi_poly2:
    points: 2
    prompt:
      en: |
        Write features with which a linear model can express every polynomial of degree 2 in $\boldsymbol{x}=(x_1,x_2)^\top$,
        constant term included. `X` has shape `(N, 2)`; return one row for each sample.
      he: |
        כתבו מאפיינים שבעזרתם מודל לינארי יכול לבטא כל פולינום ממעלה 2 ב־$\boldsymbol{x}=(x_1,x_2)^\top$, כולל האיבר הקבוע.
        המערך `X` הוא בגודל `(N, 2)`; החזירו שורה לכל דגימה.
    feature_map: quadratic
    compare: span
    mistakes:
      no_cross_term:
        code: np.column_stack([np.ones(len(X)), X, X**2])
        hint: &cross_terms
          en: Powers of each variable alone are not enough. The degree of a product is the sum of its powers.
          he: לא די בחזקות של כל משתנה בנפרד. המעלה של מכפלה היא סכום החזקות שבה.
      no_constant:
        code: phi_poly2(X)[:, 1:]
        hint: &constant
          en: Without a constant feature, every predictor is 0 at the origin.
          he: בלי מאפיין קבוע, כל חזאי מתאפס בראשית הצירים.
      only_degree_two:
        code: np.column_stack([X**2, X[:, 0] * X[:, 1]])
        hint:
          en: A polynomial has terms of every degree up to its own, not only the highest.
          he: בפולינום יש איברים מכל המעלות עד למעלה שלו, ולא רק מהמעלה הגבוהה ביותר.
    solution:
      en: There is one monomial of degree 0, two of degree 1 and three of degree 2, so $\Phi(\boldsymbol{x})=[1,x_1,x_2,x_1^2,x_1x_2,x_2^2]^\top$.
      he: יש מונום אחד ממעלה 0, שניים ממעלה 1 ושלושה ממעלה 2, ולכן $\Phi(\boldsymbol{x})=[1,x_1,x_2,x_1^2,x_1x_2,x_2^2]^\top$.

  phi_poly:
    points: 3
    prompt:
      en: |
        Do the same for any dimension $d\ge 1$ and any `degree` $k\ge 0$. `X` has shape `(N, d)`; return shape `(N, M)`,
        where $M=\binom{d+k}{k}$.
      he: |
        הכלילו את הסעיף הקודם לכל ממד $d\ge 1$ ולכל מעלה $k\ge 0$, הנתונה בפרמטר `degree`. המערך `X` הוא בגודל `(N, d)`;
        החזירו מערך בגודל `(N, M)`, כאשר $M=\binom{d+k}{k}$.
    function: phi_poly(X, degree)
    inputs:
      X: matrix(N, d, -2, 2)
      degree: 1..3
      d: 1..3
      N: 2 * phi_poly(np.ones((1, d)), degree).shape[1] + 1
    cases:
      - {d: 1, degree: 2}
      - {d: 2, degree: 2}
      - {d: 2, degree: 3}
      - {d: 4, degree: 2, hidden: true}
      - {d: 2, degree: 5, hidden: true}
      - {d: 2, degree: 0, N: 4, edge: true}
    compare: span
    mistakes:
      no_cross_terms:
        code: np.column_stack([np.ones(len(X))] + [X**p for p in range(1, degree + 1)])
        hint: *cross_terms
      no_constant: {code: 'phi_poly(X, degree)[:, 1:]', hint: *constant}
      one_degree_short:
        code: phi_poly(X, degree - 1)
        hint:
          en: The highest degree is missing. `range(degree)` stops one short of it.
          he: המעלה הגבוהה ביותר חסרה. הטווח `range(degree)` נעצר צעד אחד לפניה.
      each_power_up_to_degree:
        code: np.column_stack([np.prod(X ** np.array(p), axis=1) for p in np.ndindex(*[degree + 1] * X.shape[1])])
        hint:
          en: The degree bounds the sum of the powers, not just each power by itself.
          he: מעלת הפולינום חוסמת את סכום החזקות, ולא רק כל חזקה בפני עצמה.
      repeated_products:
        code: |
          picks = [p for n in range(degree + 1) for p in np.ndindex(*[X.shape[1]] * n)]
          np.column_stack([np.prod(X[:, list(p)], axis=1) for p in picks])
        hint:
          en: $x_1x_2$ and $x_2x_1$ are the same feature. Take each product once, whatever the order of its factors.
          he: המכפלות $x_1x_2$ ו־$x_2x_1$ הן אותו מאפיין. קחו כל מכפלה פעם אחת, בלי תלות בסדר הגורמים.
    solution:
      en: |
        A monomial of degree $n$ is a choice of $n$ variables, with repetition and without order. For $d=10$ and $k=5$ that already
        makes $\binom{15}{5}=<<phi_poly(np.ones((1, 10)), 5).shape[1]>>$ features.
      he: |
        מונום ממעלה $n$ הוא בחירה של $n$ משתנים, עם חזרות ובלי חשיבות לסדר. כבר עבור $d=10$ ו־$k=5$ מתקבלים
        $\binom{15}{5}=<<phi_poly(np.ones((1, 10)), 5).shape[1]>>$ מאפיינים.
