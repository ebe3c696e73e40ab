title: {en: Ridge regression, he: רגרסיית רכס (Ridge)}

theory:
  en: |
    With few samples or similar features, least squares may chase the noise with huge weights that nearly cancel.
    **Regularisation** adds a price for such models. **Ridge regression** (Tikhonov regularisation) keeps the linear
    predictor $h(\boldsymbol{x};\boldsymbol{\theta})=\boldsymbol{x}^\top\boldsymbol{\theta}$, and minimises

    $$f(\boldsymbol{\theta})=\frac{1}{N}\lVert X\boldsymbol{\theta}-\boldsymbol{y}\rVert_2^2+\lambda\lVert\boldsymbol{\theta}\rVert_2^2 .$$

    The $N$ samples are the rows of $X$, and $\lambda\geq 0$ is a **hyper-parameter**: it is fixed before the optimisation.
    The objective is convex, so we may set its gradient to zero, or walk down to the minimum by gradient descent:

    $$\boldsymbol{\theta}\leftarrow\boldsymbol{\theta}-\eta\nabla f(\boldsymbol{\theta}) .$$
  he: |
    כשהדגימות מעטות או כשהמאפיינים דומים זה לזה, שיטת הריבועים הפחותים עלולה להתאים את המודל לרעש, בעזרת משקלים גדולים מאוד שכמעט
    מקזזים זה את זה. **רגולריזציה** מטילה קנס על מודלים כאלה. ב**רגרסיית רכס** (רגולריזציית טיכונוב) החזאי נשאר לינארי,
    $h(\boldsymbol{x};\boldsymbol{\theta})=\boldsymbol{x}^\top\boldsymbol{\theta}$, וממזערים את

    $$f(\boldsymbol{\theta})=\frac{1}{N}\lVert X\boldsymbol{\theta}-\boldsymbol{y}\rVert_2^2+\lambda\lVert\boldsymbol{\theta}\rVert_2^2 .$$

    שורות $X$ הן $N$ הדגימות, והמקדם $\lambda\geq 0$ הוא **היפר־פרמטר**: קובעים אותו לפני האופטימיזציה.
    פונקציית המטרה קמורה, ולכן אפשר להשוות את הגרדיאנט לאפס, או לרדת אל המינימום באלגוריתם הגרדיאנט:

    $$\boldsymbol{\theta}\leftarrow\boldsymbol{\theta}-\eta\nabla f(\boldsymbol{\theta}) .$$

statement:
  en: |
    You will solve this problem both ways. Keep to $f$ exactly as it is written, with its $1/N$. Every weight is penalised,
    and no column is added to $X$. In code, `X` has shape `(N, d)`, `y` has shape `(N,)`, `theta` has shape `(d,)` and
    `lam` is $\lambda$. Write formulas as text, with these names, `N`, and `I` for the identity.

    **Take care with the summary lecture.** It states this objective, but its closed-form solution lacks a factor of $N$. Derive the
    solution yourself, and do not copy it from there.
  he: |
    בתרגיל זה תפתרו את הבעיה בשתי הדרכים. היצמדו להגדרה של $f$ כפי שהיא כתובה, כולל הגורם $1/N$. הרגולריזציה חלה על כל
    המשקלים, ואין מוסיפים עמודות ל־$X$. בקוד, המערך `X` הוא בגודל `(N, d)`, המערך `y` בגודל `(N,)`, המערך `theta` בגודל
    `(d,)`, והמספר `lam` הוא $\lambda$. נוסחאות כתבו כטקסט, בעזרת השמות האלה, `N`, ו־`I` למטריצת היחידה.

    **שימו לב:** בהרצאת הסיכום מופיעה אותה פונקציית מטרה, אבל בפתרון הסגור שמובא שם חסר גורם $N$. פתחו את הפתרון בעצמכם,
    ואל תעתיקו אותו משם.

symbols: {X: 'matrix(N, d)', y: vector(N), theta: vector(d), lam: positive}

datasets:
  D:
    X: [[1, 2], [1, 0], [0, 1], [1, 1]]
    y: [3, 1, 2, 1]
    caption: {en: Four samples with two features each, he: ארבע דגימות בעלות שני מאפיינים}

figures:
  - caption: {en: 'A polynomial of degree 7 fitted to eight synthetic points, with and without a penalty.', he: 'פולינום ממעלה 7 שהותאם לשמונה נקודות סינתטיות, עם רגולריזציה ובלעדיה.'}
    x_label: $x$
    y_label: $y$
    y_range: [-2, 2]
    code: |
      u, t = np.linspace(-1, 1, 8), np.linspace(-1, 1, 121)
      v = np.array([-0.9, -0.5, -0.8, 0.1, -0.1, 0.8, 0.5, 1.0])
      curve = lambda lam: np.vander(t, 8) @ fit_ridge(np.vander(u, 8), v, lam)
    series:
      - {kind: points, x: u, y: v}
      - {kind: dashed, x: t, y: curve(0), label: $\lambda=0$}
      - {x: t, y: curve(0.01), label: $\lambda=0.01$}

questions:
  gradient:
    section: {en: '### On paper', he: '### על הנייר'}
    points: 2
    prompt:
      en: Find $\nabla f(\boldsymbol{\theta})$, as a formula with no $\nabla$ left in it.
      he: חשבו את $\nabla f(\boldsymbol{\theta})$, וכתבו אותו כנוסחה שאין בה $\nabla$.
    gradient: &objective {of: '1/N ‖X theta - y‖^2 + lam ‖theta‖^2', wrt: theta}
    mistakes:
      half_penalty:
        answer: 2/N X^T (X theta - y) + lam theta
        hint: &half_penalty
          en: The penalty is $\lambda\sum_j\theta_j^2$, with no half in front. Differentiate one term of the sum.
          he: איבר הרגולריזציה הוא $\lambda\sum_j\theta_j^2$, בלי גורם חצי. גזרו מחובר אחד של הסכום.
      averaged_penalty:
        answer: 2/N (X^T (X theta - y) + lam theta)
        hint: &averaged_penalty
          en: The factor $1/N$ belongs to the errors alone. The penalty stands outside it.
          he: הגורם $1/N$ שייך לשגיאות בלבד. איבר הרגולריזציה נמצא מחוצה לו.
    solution:
      en: |
        Add the gradient of the penalty to that of least squares:

        $$\nabla f=\frac{2}{N}X^\top\left(X\boldsymbol{\theta}-\boldsymbol{y}\right)+2\lambda\boldsymbol{\theta} .$$
      he: |
        מוסיפים לגרדיאנט של הריבועים הפחותים את הגרדיאנט של איבר הרגולריזציה:

        $$\nabla f=\frac{2}{N}X^\top\left(X\boldsymbol{\theta}-\boldsymbol{y}\right)+2\lambda\boldsymbol{\theta} .$$

  theta_star:
    points: 2
    prompt:
      en: Assume $\lambda>0$. Set the gradient to zero, and write the minimiser $\boldsymbol{\theta}^*$ in closed form.
      he: הניחו $\lambda>0$. השוו את הגרדיאנט לאפס, וכתבו ביטוי סגור לפתרון האופטימלי $\boldsymbol{\theta}^*$.
    formula: (X^T X + N lam I)^-1 X^T y
    mistakes:
      no_n:
        answer: (X^T X + lam I)^-1 X^T y
        hint: &no_n
          en: This familiar solution is for the **sum** of the squared errors. Our objective has their **mean**; follow the $1/N$ through.
          he: הפתרון המוכר הזה מתאים ל**סכום** השגיאות הריבועיות. בפונקציית המטרה שלנו מופיע ה**ממוצע** שלהן; עקבו אחר הגורם $1/N$.
      half_divided:
        answer: (X^T X / N + lam I)^-1 X^T y
        hint: &half_divided
          en: The factor $1/N$ multiplies $X^\top\boldsymbol{y}$ as well as $X^\top X$.
          he: הגורם $1/N$ כופל גם את $X^\top\boldsymbol{y}$, ולא רק את $X^\top X$.
    solution:
      en: |
        Multiply $\nabla f=0$ by $N/2$ and collect the terms in $\boldsymbol{\theta}$:

        $$\left(X^\top X+N\lambda I\right)\boldsymbol{\theta}=X^\top\boldsymbol{y}\quad\Rightarrow\quad
        \boldsymbol{\theta}^*=\left(X^\top X+N\lambda I\right)^{-1}X^\top\boldsymbol{y} .$$
      he: |
        נכפול את המשוואה $\nabla f=0$ ב־$N/2$ ונכנס את האיברים שתלויים ב־$\boldsymbol{\theta}$:

        $$\left(X^\top X+N\lambda I\right)\boldsymbol{\theta}=X^\top\boldsymbol{y}\quad\Rightarrow\quad
        \boldsymbol{\theta}^*=\left(X^\top X+N\lambda I\right)^{-1}X^\top\boldsymbol{y} .$$

  theta_ridge:
    points: 2
    prompt:
      en: Find $\boldsymbol{\theta}^*$ on the sample for $\lambda=0.5$, by hand.
      he: חשבו ידנית את $\boldsymbol{\theta}^*$ על המדגם, עבור $\lambda=0.5$.
    expect: 1/31·[13, 30]
    from: fit_ridge(D.X, D.y, 0.5)
    mistakes:
      no_n: {code: 'fit_ridge(D.X, D.y, 0.5 / 4)', hint: *no_n}
      every_entry:
        code: np.linalg.solve(D.X.T @ D.X + 2, D.X.T @ D.y)
        hint: &every_entry
          en: The penalty adds a multiple of $I$, so only the diagonal of $X^\top X$ changes.
          he: הרגולריזציה מוסיפה כפולה של $I$, ולכן רק האלכסון של $X^\top X$ משתנה.
      no_penalty:
        code: fit_ridge(D.X, D.y, 0)
        hint: {en: 'This is plain least squares, with no $\lambda$.', he: 'זהו פתרון הריבועים הפחותים הרגיל, בלי $\lambda$.'}
    solution:
      en: &by_hand |
        $$\boldsymbol{\theta}^*=\left(<<D.X.T @ D.X>>+4\cdot 0.5\,I\right)^{-1}<<D.X.T @ D.y>>=<<theta_ridge>>\approx<<theta_ridge, 4>>$$
      he: *by_hand

  ridge_objective:
    section: {en: '### In code', he: '### בקוד'}
    prompt: {en: 'Return $f(\boldsymbol{\theta})$, as one number.', he: 'החזירו את $f(\boldsymbol{\theta})$, כמספר יחיד.'}
    function: ridge_objective(X, y, theta, lam)
    inputs: &point {X: 'matrix(N, d)', y: vector(N), theta: vector(d), lam: 0.1..2.0, N: 3..15, d: 2..4}
    cases: [{lam: 0, edge: true}]
    mistakes:
      norm_not_squared:
        code: ridge_objective(X, y, theta, 0) + lam * np.linalg.norm(theta)
        hint: {en: '`np.linalg.norm` takes a square root. The penalty is its square.', he: 'הפונקציה `np.linalg.norm` מוציאה שורש. באיבר הרגולריזציה מופיע ריבוע הנורמה.'}
      averaged_penalty: {code: 'ridge_objective(X, y, theta, lam / len(y))', hint: *averaged_penalty}
    solution:
      en: The mean of the squared residuals, plus $\lambda$ times the sum of the squared weights.
      he: ממוצע ריבועי השאריות, ועוד $\lambda$ כפול סכום ריבועי המשקלים.

  fit_ridge:
    points: 3
    prompt:
      en: |
        Return the minimiser of $f$, in shape `(d,)`, by any method that is accurate to 0.1%. Here $\lambda>0$, and there may be
        more features than samples.
      he: |
        החזירו את נקודת המינימום של $f$, במערך בגודל `(d,)`, בכל שיטה שמגיעה לדיוק של 0.1%. כאן $\lambda>0$, וייתכן שיש
        יותר מאפיינים מדגימות.
    function: fit_ridge(X, y, lam)
    inputs: {X: 'matrix(N, d)', y: vector(N), lam: 0.2..2.0, N: 4..20, d: 2..4}
    cases:
      - {N: 3, d: 5, edge: true}
      - {N: 4, d: 1, edge: true}
    tolerance: 0.1%
    seconds: 20
    mistakes:
      no_n: {code: 'fit_ridge(X, y, lam / len(y))', hint: *no_n}
      every_entry: {code: 'np.linalg.solve(X.T @ X + len(y) * lam, X.T @ y)', hint: *every_entry}
      half_divided: {code: 'len(y) * fit_ridge(X, y, lam)', hint: *half_divided}
    solution:
      en: Solve the linear system with `np.linalg.solve`. A library that sums the errors, as scikit-learn does, needs $\alpha=N\lambda$.
      he: פותרים את המערכת הלינארית בעזרת `np.linalg.solve`. לספרייה שסוכמת את השגיאות, כמו scikit-learn, יש להעביר $\alpha=N\lambda$.

  ridge_gradient:
    points: 2
    prompt: {en: 'Return $\nabla f(\boldsymbol{\theta})$, in shape `(d,)`.', he: 'החזירו את $\nabla f(\boldsymbol{\theta})$, במערך בגודל `(d,)`.'}
    function: ridge_gradient(X, y, theta, lam)
    gradient: *objective
    mistakes:
      half_penalty: {code: 'ridge_gradient(X, y, theta, lam / 2)', hint: *half_penalty}
      averaged_penalty: {code: 'ridge_gradient(X, y, theta, lam / len(y))', hint: *averaged_penalty}
    solution:
      en: The formula as it stands. It costs $O(Nd)$, against $O(Nd^2+d^3)$ for the closed form.
      he: מממשים את הנוסחה כלשונה. עלות החישוב היא $O(Nd)$, לעומת $O(Nd^2+d^3)$ בפתרון הסגור.

  ridge_descent:
    points: 2
    prompt:
      en: Start from $\boldsymbol{\theta}=0$, take exactly `steps` steps of gradient descent on $f$ with step size `eta`, and return the last $\boldsymbol{\theta}$.
      he: התחילו מ־$\boldsymbol{\theta}=0$, בצעו בדיוק `steps` צעדים של אלגוריתם הגרדיאנט על $f$ בגודל צעד `eta`, והחזירו את $\boldsymbol{\theta}$ האחרון.
    function: ridge_descent(X, y, lam, eta, steps)
    inputs: {X: 'matrix(N, d)', y: vector(N), lam: 0.1..2.0, eta: 0.01..0.04, steps: 2..12, N: 3..15, d: 2..4}
    cases: [{steps: 0, edge: true}]
    mistakes:
      ascent:
        code: ridge_descent(X, y, lam, -eta, steps)
        hint: {en: The gradient points uphill. Step against it., he: הגרדיאנט מצביע לכיוון העלייה. צעדו בכיוון ההפוך.}
      stale_gradient:
        code: steps * ridge_descent(X, y, lam, eta, 1)
        hint: {en: 'Compute the gradient anew at each step, at the current $\boldsymbol{\theta}$.', he: 'חשבו את הגרדיאנט מחדש בכל צעד, ב־$\boldsymbol{\theta}$ הנוכחי.'}
    solution:
      en: Each step multiplies $\boldsymbol{\theta}$ by $1-2\eta\lambda$ and adds the step of least squares. Hence the name **weight decay**.
      he: בכל צעד $\boldsymbol{\theta}$ מוכפל ב־$1-2\eta\lambda$, ונוסף לו הצעד של הריבועים הפחותים. מכאן הכינוי **דעיכת משקלים**.

  larger_lambda:
    section: {en: '### What the penalty does', he: '### מה עושה הרגולריזציה'}
    prompt:
      en: We raise $\lambda$ and fit the same sample again. Which statement is true whatever the data? Try $\lambda=0$ and $\lambda=0.5$ on our sample.
      he: מגדילים את $\lambda$ ומתאימים שוב לאותו מדגם. איזו טענה נכונה לכל מדגם? נסו את $\lambda=0$ ואת $\lambda=0.5$ על המדגם שלנו.
    options:
      a: {en: No weight grows in absolute value., he: אף משקל אינו גדל בערכו המוחלט.}
      b: {en: The error on new samples does not grow., he: השגיאה על דגימות חדשות אינה גדלה.}
      c: {en: The mean squared error on the sample does not fall., he: השגיאה הריבועית הממוצעת על המדגם אינה יורדת.}
      d: {en: For a large enough $\lambda$ the weights are exactly zero., he: החל מערך מסוים של $\lambda$ המשקלים מתאפסים בדיוק.}
    expect: c
    mistakes:
      each_weight:
        answer: a
        hint: {en: 'The norm does not grow, but must each entry follow it? Compare the two fits.', he: 'הנורמה אינה גדלה, אבל האם כך גם כל רכיב בנפרד? השוו בין שני הפתרונות.'}
      always_helps:
        answer: b
        hint: {en: 'What does the model predict when $\lambda$ is huge?', he: 'מה חוזה המודל כאשר $\lambda$ גדול מאוד?'}
      sparse:
        answer: d
        hint: {en: 'Can an invertible matrix send $X^\top\boldsymbol{y}\neq 0$ to zero?', he: 'האם מטריצה הפיכה יכולה להעתיק את $X^\top\boldsymbol{y}\neq 0$ לאפס?'}
    solution:
      en: |
        The error on the sample does not fall: a larger $\lambda$ trades fit for a smaller norm. A single weight may still grow.
        Here $\lambda=0$ gives $<<fit_ridge(D.X, D.y, 0), 3, row=True>>$, and $\lambda=0.5$ gives $<<theta_ridge, 3, row=True>>$.
      he: |
        השגיאה על המדגם אינה יורדת: ככל ש־$\lambda$ גדל, מוותרים על ההתאמה תמורת נורמה קטנה יותר. משקל בודד עדיין יכול לגדול.
        כאן עבור $\lambda=0$ מתקבל $<<fit_ridge(D.X, D.y, 0), 3, row=True>>$, ועבור $\lambda=0.5$ מתקבל $<<theta_ridge, 3, row=True>>$.

  motivation:
    prompt:
      en: Which of these are good reasons to take $\lambda>0$? Give all that apply.
      he: אילו מהטענות הבאות הן סיבות טובות לבחור $\lambda>0$? רשמו את כל הנכונות.
    options:
      a: {en: The solution is unique even when the features are dependent., he: הפתרון יחיד גם כשהמאפיינים תלויים לינארית.}
      b: {en: The model can express more functions., he: המודל יכול לבטא יותר פונקציות.}
      c: {en: The predictions no longer depend on the units of the features., he: החיזויים כבר אינם תלויים ביחידות המידה של המאפיינים.}
      d: {en: 'The weights vary less from sample to sample, which curbs overfitting.', he: 'המשקלים משתנים פחות ממדגם למדגם, וכך מצטמצמת התאמת היתר.'}
    expect: [a, d]
    hint:
      en: Look at the eigenvalues of the matrix that is inverted, and ask what happens to a weight and its penalty when metres become kilometres.
      he: התבוננו בערכים העצמיים של המטריצה שהופכים, ושאלו מה קורה למשקל ולקנס עליו כשעוברים ממטרים לקילומטרים.
    mistakes:
      misses_uniqueness:
        answer: [d]
        hint: {en: 'Can the matrix that is inverted be singular when $\lambda>0$?', he: 'האם המטריצה שהופכים יכולה להיות סינגולרית כאשר $\lambda>0$?'}
      units:
        answer: [a, c, d]
        hint: {en: 'A feature with small values needs a large weight, and pays more for it.', he: 'מאפיין שערכיו קטנים זקוק למשקל גדול, ולכן הקנס עליו גבוה יותר.'}
    solution:
      en: |
        Uniqueness and stability. All the eigenvalues of $X^\top X+N\lambda I$ are at least $N\lambda$, so it is invertible and
        amplifies noise less. The model is the same linear one, and the penalty does depend on units, so normalise the features first.
      he: |
        יחידות הפתרון ויציבותו. כל הערכים העצמיים של $X^\top X+N\lambda I$ הם לפחות $N\lambda$, ולכן היא הפיכה והרעש מוגבר
        פחות. המודל נשאר אותו מודל לינארי, והרגולריזציה דווקא תלויה ביחידות המידה, ולכן מנרמלים תחילה את המאפיינים.
