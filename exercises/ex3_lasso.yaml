title: {en: The lasso and sparse models, he: רגרסיית לאסו ומודלים דלילים}

theory:
  en: |
    The **lasso** is least squares with an $\ell_1$ penalty. With the $N$ samples in the rows of $X$, it minimises

    $$f(\boldsymbol{\theta})=\frac{1}{N}\lVert X\boldsymbol{\theta}-\boldsymbol{y}\rVert_2^2+\lambda\sum_{j=1}^d\lvert\theta_j\rvert .$$

    The hyper-parameter $\lambda\geq 0$ sets the price of a weight. Unlike ridge regression, the lasso tends to give **sparse**
    solutions: some weights are exactly zero, so it selects features as it fits. The objective is convex, but it has a corner
    wherever a weight is zero and there is no general closed form. Its basic tool is the **soft threshold**, which moves a
    number towards zero by $t\geq 0$, and stops there:

    $$S_t(v)=\begin{cases}v-t & v>t\\ 0 & \lvert v\rvert\leq t\\ v+t & v<-t\end{cases}$$
  he: |
    **רגרסיית לאסו** (LASSO) היא בעיית ריבועים פחותים עם רגולריזציית $\ell_1$. כש־$N$ הדגימות מסודרות בשורות $X$, ממזערים את

    $$f(\boldsymbol{\theta})=\frac{1}{N}\lVert X\boldsymbol{\theta}-\boldsymbol{y}\rVert_2^2+\lambda\sum_{j=1}^d\lvert\theta_j\rvert .$$

    ההיפר־פרמטר $\lambda\geq 0$ קובע את גובה הקנס על כל משקל. בשונה מרגרסיית רכס, הפתרונות נוטים להיות **דלילים**: חלק מהמשקלים
    מתאפסים בדיוק, וכך ההתאמה גם בוחרת מאפיינים. פונקציית המטרה קמורה, אבל אינה גזירה בנקודות שבהן משקל מתאפס, ובמקרה הכללי
    אין פתרון סגור. הכלי הבסיסי כאן הוא **הסף הרך**, שמזיז מספר מרחק $t\geq 0$ לכיוון האפס, אך לא מעבר לו:

    $$S_t(v)=\begin{cases}v-t & v>t\\ 0 & \lvert v\rvert\leq t\\ v+t & v<-t\end{cases}$$

statement:
  en: |
    You will solve the lasso in one dimension, then on a sample with orthogonal features, and finally for any sample. Every weight is
    penalised, and no column is added to $X$. In code, `X` has shape `(N, d)`, `y` has shape `(N,)`, `theta` has shape `(d,)`
    and `lam` is $\lambda$. Write formulas as text; `abs`, `sign` and `max(a, b)` apply entry by entry.
  he: |
    בתרגיל זה תפתרו את הבעיה בממד אחד, אחר כך על מדגם שמאפייניו אורתוגונליים, ולבסוף על מדגם כלשהו. הרגולריזציה חלה על כל
    המשקלים, ואין מוסיפים עמודות ל־$X$. בקוד, המערך `X` הוא בגודל `(N, d)`, המערך `y` בגודל `(N,)`, המערך `theta` בגודל
    `(d,)`, והמספר `lam` הוא $\lambda$. נוסחאות כתבו כטקסט; הפונקציות `abs`, `sign` ו־`max(a, b)` פועלות על כל איבר בנפרד.

datasets:
  D:
    X: [[1, 1, 1], [1, -1, 1], [1, 1, -1], [1, -1, -1]]
    y: [0.5, 5, 1, 3.5]
    caption: {en: A sample with orthogonal features, he: מדגם שמאפייניו אורתוגונליים}

figures:
  - caption:
      en: The lasso's weights on a synthetic sample with four features. They drop out one by one.
      he: משקלי הלאסו על מדגם סינתטי בעל ארבעה מאפיינים. הם מתאפסים בזה אחר זה.
    x_label: $\lambda$
    y_label: $\theta_j$
    code: |
      rng = np.random.default_rng(3)
      A = rng.normal(size=(30, 4))
      b, t = A @ [1.6, -1, 0.6, -0.2], np.linspace(0, 5, 26)
      path = np.array([fit_lasso(A, b, lam) for lam in t])
    series:
      - {x: t, y: 'path[:, 0]', label: $\theta_1$}
      - {x: t, y: 'path[:, 1]', label: $\theta_2$}
      - {x: t, y: 'path[:, 2]', label: $\theta_3$}
      - {x: t, y: 'path[:, 3]', label: $\theta_4$}

questions:
  gradient:
    section: {en: '### On paper', he: '### על הנייר'}
    points: 2
    prompt:
      en: Find $\nabla f(\boldsymbol{\theta})$ where no weight is zero, as a formula in `X`, `y`, `theta`, `N` and `lam`.
      he: חשבו את $\nabla f(\boldsymbol{\theta})$ בנקודה שבה אף משקל אינו אפס, כנוסחה בעזרת `X`, `y`, `theta`, `N` ו־`lam`.
    symbols: {X: 'matrix(N, d)', y: vector(N), theta: vector(d), lam: positive}
    gradient: {of: '1/N ‖X theta - y‖^2 + lam ‖theta‖_1', wrt: theta}
    mistakes:
      ridge:
        answer: 2/N X^T (X theta - y) + 2 lam theta
        hint:
          en: That is the gradient of ridge regression. What is the slope of $\lvert\theta_j\rvert$ on each side of zero?
          he: זהו הגרדיאנט של רגרסיית רכס. מהו השיפוע של $\lvert\theta_j\rvert$ בכל אחד מצידי האפס?
    solution:
      en: |
        The slope of an absolute value is the sign, so the penalty pulls as hard on a tiny weight as on a large one:

        $$\nabla f=\frac{2}{N}X^\top\left(X\boldsymbol{\theta}-\boldsymbol{y}\right)+\lambda\operatorname{sign}(\boldsymbol{\theta}) .$$
      he: |
        השיפוע של ערך מוחלט הוא הסימן, ולכן הרגולריזציה מושכת משקל זעיר באותה עוצמה שבה היא מושכת משקל גדול:

        $$\nabla f=\frac{2}{N}X^\top\left(X\boldsymbol{\theta}-\boldsymbol{y}\right)+\lambda\operatorname{sign}(\boldsymbol{\theta}) .$$

  scalar_minimiser:
    points: 2
    prompt:
      en: |
        Find the number $\theta$ that minimises $(\theta-z)^2+\lambda\lvert\theta\rvert$, for $\lambda>0$ and any real $z$.
        Write one formula in `z` and `lam`, using `sign`, `abs` or `max` in place of cases and of $S$.
      he: |
        מצאו את המספר $\theta$ שממזער את $(\theta-z)^2+\lambda\lvert\theta\rvert$, עבור $\lambda>0$ ולכל $z$ ממשי.
        כתבו נוסחה אחת במשתנים `z` ו־`lam`, והיעזרו ב־`sign`, ב־`abs` או ב־`max` במקום בחלוקה למקרים או בסימון $S$.
    symbols: {z: real, lam: positive}
    formula: sign(z) max(abs(z) - lam/2, 0)
    mistakes:
      whole_lambda:
        answer: sign(z) max(abs(z) - lam, 0)
        hint: &whole_lambda
          en: This is the answer when the squared error has a half in front. Ours has none, and its derivative brings a 2.
          he: זו התשובה כאשר השגיאה הריבועית מוכפלת בחצי. אצלנו אין גורם כזה, ובגזירה שלה מופיע 2.
      overshoots:
        answer: z - lam/2 sign(z)
        hint: &overshoots
          en: A small value must stop at zero. Here it crosses to the other side.
          he: ערך קטן צריך להיעצר באפס. כאן הוא עובר לצד השני.
      positive_only:
        answer: max(z - lam/2, 0)
        hint: &positive_only
          en: Negative values shrink towards zero too, and keep their sign.
          he: גם ערכים שליליים מתכווצים לכיוון האפס, ושומרים על סימנם.
    solution:
      en: |
        For $\theta>0$ the derivative vanishes at $z-\lambda/2$, which is positive only if $z>\lambda/2$. For $\theta<0$ it
        vanishes at $z+\lambda/2$, which needs $z<-\lambda/2$. Otherwise the minimum is at the corner. Together,

        $$\theta^*=S_{\lambda/2}(z)=\operatorname{sign}(z)\max\left(\lvert z\rvert-\tfrac{\lambda}{2},0\right) .$$
      he: |
        בתחום $\theta>0$ הנגזרת מתאפסת ב־$z-\lambda/2$, שהוא חיובי רק אם $z>\lambda/2$. בתחום $\theta<0$ היא מתאפסת
        ב־$z+\lambda/2$, ולשם כך נדרש $z<-\lambda/2$. בכל מקרה אחר המינימום מתקבל ב־$\theta=0$. בסך הכול,

        $$\theta^*=S_{\lambda/2}(z)=\operatorname{sign}(z)\max\left(\lvert z\rvert-\tfrac{\lambda}{2},0\right) .$$

  theta_lasso:
    points: 2
    prompt:
      en: |
        On the sample $X^\top X=NI$. Multiply out the square to see that $f$ splits into three problems like the previous one, and find
        its minimiser for $\lambda=1$ by hand.
      he: |
        במדגם הנתון מתקיים $X^\top X=NI$. פתחו את הריבוע כדי לראות ש־$f$ מתפרקת לשלוש בעיות כמו זו שבסעיף הקודם, ומצאו
        ידנית את נקודת המינימום שלה עבור $\lambda=1$.
    expect: [2, -1.25, 0]
    from: fit_lasso(D.X, D.y, 1.0)
    mistakes:
      whole_lambda: {answer: [1.5, -0.75, 0], hint: *whole_lambda}
      overshoots: {answer: [2, -1.25, -0.25], hint: *overshoots}
      summed:
        answer: [2.375, -1.625, 0.125]
        hint: &summed
          en: Here $\lambda$ is weighed against the **sum** of the squared errors. The objective has their **mean**.
          he: כאן $\lambda$ נשקל מול **סכום** השגיאות הריבועיות. בפונקציית המטרה מופיע ה**ממוצע** שלהן.
    solution:
      en: |
        Let $\boldsymbol{z}=\frac{1}{N}X^\top\boldsymbol{y}=<<D.X.T @ D.y / 4, row=True>>$, the least-squares solution. Up to a
        constant, $f=\sum_j\left((\theta_j-z_j)^2+\lambda\lvert\theta_j\rvert\right)$, so
        $\boldsymbol{\theta}^*=S_{1/2}(\boldsymbol{z})=<<theta_lasso, row=True>>$. The third feature is dropped.
      he: |
        נסמן $\boldsymbol{z}=\frac{1}{N}X^\top\boldsymbol{y}=<<D.X.T @ D.y / 4, row=True>>$, פתרון הריבועים הפחותים. עד כדי
        קבוע, $f=\sum_j\left((\theta_j-z_j)^2+\lambda\lvert\theta_j\rvert\right)$, ולכן
        $\boldsymbol{\theta}^*=S_{1/2}(\boldsymbol{z})=<<theta_lasso, row=True>>$. המאפיין השלישי הושמט.

  lam_max:
    prompt:
      en: What is the smallest $\lambda$ at which all three weights are zero on the sample?
      he: מהו הערך הקטן ביותר של $\lambda$ שבו כל שלושת המשקלים מתאפסים על המדגם?
    expect: 5
    mistakes:
      whole_lambda: {answer: 2.5, hint: *whole_lambda}
      summed: {answer: 20, hint: *summed}
      first_zero:
        answer: 0.5
        hint: {en: Here only the smallest weight vanishes. Go on until the largest does., he: בערך הזה מתאפס רק המשקל הקטן ביותר. המשיכו עד שיתאפס גם הגדול ביותר.}
    solution:
      en: The threshold $\lambda/2$ must reach the largest $\lvert z_j\rvert$, so $\lambda=2\cdot<<np.abs(D.X.T @ D.y / 4).max()>>=<<lam_max>>$.
      he: הסף $\lambda/2$ צריך להגיע אל $\lvert z_j\rvert$ הגדול ביותר, ולכן $\lambda=2\cdot<<np.abs(D.X.T @ D.y / 4).max()>>=<<lam_max>>$.

  soft_threshold:
    section: {en: '### A solver', he: '### פתרון נומרי'}
    points: 2
    prompt:
      en: Apply $S_t$ to each entry of `v`, of shape `(d,)`, and return a new array. The threshold `t` is one number, at least 0.
      he: הפעילו את $S_t$ על כל איבר של `v`, שגודלו `(d,)`, והחזירו מערך חדש. הסף `t` הוא מספר אי־שלילי יחיד.
    function: soft_threshold(v, t)
    inputs: {v: vector(d), t: 0.3..2.0, d: 4..12}
    where: v.max() > t and v.min() < -t and np.abs(v).min() < t
    cases:
      - {v: [-1.5, 0, 1.5, 2], t: 1.5, edge: true}
      - {t: 0, edge: true}
    mistakes:
      overshoots: {code: v - t * np.sign(v), hint: *overshoots}
      positive_only: {code: 'np.maximum(v - t, 0)', hint: *positive_only}
      hard:
        code: v * (np.abs(v) > t)
        hint:
          en: That is the hard threshold. In the soft one, the entries that survive shrink too.
          he: זהו סף קשה. בסף רך מתכווצים גם האיברים שאינם מתאפסים.
    solution:
      en: Shrink the absolute value, clip it at zero with `np.maximum`, and put the sign back.
      he: מקטינים את הערך המוחלט, חוסמים אותו באפס בעזרת `np.maximum`, ומחזירים את הסימן.

  lasso_objective:
    prompt: {en: 'Return $f(\boldsymbol{\theta})$, as one number.', he: 'החזירו את $f(\boldsymbol{\theta})$, כמספר יחיד.'}
    function: lasso_objective(X, y, theta, lam)
    inputs: {X: 'matrix(N, d)', y: vector(N), theta: vector(d), lam: 0.1..2.0, N: 3..15, d: 2..5}
    where: theta.min() < 0 < theta.max()
    mistakes:
      signed:
        code: lasso_objective(X, y, theta, 0) + lam * abs(theta.sum())
        hint: {en: 'Take the absolute value of each weight, and only then add.', he: 'חשבו את הערך המוחלט של כל משקל בנפרד, ורק אז סכמו.'}
      euclidean:
        code: lasso_objective(X, y, theta, 0) + lam * np.linalg.norm(theta)
        hint: {en: 'By default `np.linalg.norm` is the $\ell_2$ norm.', he: 'ברירת המחדל של `np.linalg.norm` היא נורמת $\ell_2$.'}
      summed: {code: 'len(y) * lasso_objective(X, y, theta, lam / len(y))', hint: *summed}
    solution:
      en: The mean of the squared residuals, plus $\lambda$ times the sum of the absolute weights.
      he: ממוצע ריבועי השאריות, ועוד $\lambda$ כפול סכום הערכים המוחלטים של המשקלים.

  proximal_step:
    points: 2
    prompt:
      en: |
        A **proximal gradient** step takes a step of size $\eta$ down the gradient of the mean squared error alone, and then
        applies $S_{\eta\lambda}$ to the result. Return the new $\boldsymbol{\theta}$, in shape `(d,)`.
      he: |
        **צעד גרדיאנט פרוקסימלי** מורכב מצעד בגודל $\eta$ נגד הגרדיאנט של השגיאה הריבועית הממוצעת בלבד, ומהפעלה של
        $S_{\eta\lambda}$ על התוצאה. החזירו את $\boldsymbol{\theta}$ החדש, במערך בגודל `(d,)`.
    function: proximal_step(X, y, theta, lam, eta)
    inputs: {X: 'matrix(N, d)', y: vector(N), theta: vector(d), lam: 1.5..5.0, eta: 0.05..0.2, N: 4..15, d: 3..6}
    where: 0 < np.count_nonzero(proximal_step(X, y, theta, lam, eta)) < d
    mistakes:
      unscaled_threshold:
        code: proximal_step(X, y, theta, lam / eta, eta)
        hint: {en: 'The threshold shrinks with the step: it is $\eta\lambda$.', he: 'הסף קטן יחד עם גודל הצעד: הוא $\eta\lambda$.'}
      no_two:
        code: proximal_step(X, y, theta, 2 * lam, eta / 2)
        hint: {en: The gradient of the mean squared error has the factor $2/N$., he: בגרדיאנט של השגיאה הריבועית הממוצעת מופיע הגורם $2/N$.}
      plain_gradient:
        code: proximal_step(X, y, theta, 0, eta) - eta * lam * np.sign(theta)
        hint:
          en: That is a plain gradient step on $f$. It jumps back and forth over zero, where the threshold would stop.
          he: זהו צעד גרדיאנט רגיל על $f$. הוא מדלג מעל האפס הלוך ושוב, ואילו הסף הרך עוצר בו.
    solution:
      en: &step $$\boldsymbol{\theta}\leftarrow S_{\eta\lambda}\left(\boldsymbol{\theta}-\frac{2\eta}{N}X^\top(X\boldsymbol{\theta}-\boldsymbol{y})\right)$$
      he: *step

  fit_lasso:
    points: 3
    prompt:
      en: |
        Return a minimiser of $f$, in shape `(d,)`, by any solver. It passes if its objective is within 0.2% of the least.
        Here $N>d$ and `X` is well conditioned, so 300 proximal steps with $\eta=N/(2\lVert X\rVert_2^2)$ are enough; that norm is
        the largest singular value, `np.linalg.norm(X, 2)`.
      he: |
        החזירו נקודת מינימום של $f$, במערך בגודל `(d,)`, בכל שיטה שתבחרו. התשובה תתקבל אם ערך פונקציית המטרה בה גבוה מהמינימום
        ב־0.2% לכל היותר. כאן $N>d$ ומספר המצב (condition number) של `X` קטן, ולכן די ב־300 צעדים פרוקסימליים עם $\eta=N/(2\lVert X\rVert_2^2)$;
        הנורמה הזו היא הערך הסינגולרי הגדול ביותר, `np.linalg.norm(X, 2)`.
    function: fit_lasso(X, y, lam)
    inputs:
      X: np.round(array(N, d, low=-2, high=2) + array(N, 1, low=-1.2, high=1.2), 2)
      y: np.round(X @ (vector(d) * (rng.permutation(d) > 0)) + vector(N, -1, 1), 2)
      lam: 0.4..2.0
      N: 6..24
      d: 2..5
    where: np.linalg.cond(X) < 4 and fit_lasso(X, y, lam).any()
    draws: {public: 3, hidden: 4}
    cases:
      - {X: [[1, 0], [1, 1], [0, -1], [-1, 1]], y: [1, -2, -1, 0.5], lam: 1.0, edge: true}
      - {N: 6, d: 1, y: '2 * X[:, 0]', lam: 0.5, edge: true}
    compare:
      by: objective
      minimise: np.mean((X @ result - y) ** 2) + lam * np.abs(result).sum()
      gap: 0.2%
    tolerance: 1%
    seconds: 60
    mistakes:
      whole_lambda: {code: 'fit_lasso(X, y, 2 * lam)', hint: *whole_lambda}
      summed: {code: 'fit_lasso(X, y, lam / len(y))', hint: *summed}
      thresholded_once:
        code: soft_threshold(np.linalg.lstsq(X, y)[0], lam / 2)
        hint:
          en: Thresholding the least-squares solution works only when $X^\top X=NI$. In general the weights affect each other, so iterate.
          he: הפעלת סף על פתרון הריבועים הפחותים נכונה רק כאשר $X^\top X=NI$. במקרה הכללי המשקלים משפיעים זה על זה, ונדרשות איטרציות.
    solution:
      en: Repeat the proximal step from zero. With this $\eta$ no step raises $f$. A library that minimises half the mean squared error, as scikit-learn does, needs $\alpha=\lambda/2$.
      he: חוזרים על הצעד הפרוקסימלי החל מאפס. עם $\eta$ הזה אף צעד אינו מגדיל את $f$. לספרייה שממזערת את מחצית השגיאה הריבועית הממוצעת, כמו scikit-learn, יש להעביר $\alpha=\lambda/2$.

  why_sparse:
    section: {en: '### Lasso or ridge', he: '### לאסו או רכס'}
    prompt:
      en: Why does the lasso set weights to exactly zero, where ridge regression only shrinks them?
      he: מדוע בלאסו משקלים מתאפסים בדיוק, ואילו ברגרסיית רכס הם רק מתכווצים?
    options:
      a: {en: 'Near zero the slope of $\lambda\lvert\theta\rvert$ keeps its size, while that of $\lambda\theta^2$ fades.', he: 'ליד האפס השיפוע של $\lambda\lvert\theta\rvert$ שומר על גודלו, ואילו השיפוע של $\lambda\theta^2$ דועך.'}
      b: {en: The $\ell_1$ penalty is the larger one for every weight., he: רגולריזציית $\ell_1$ מטילה קנס גבוה יותר על כל משקל.}
      c: {en: The lasso's objective has spurious local minima on the axes., he: לפונקציית המטרה של לאסו יש על הצירים נקודות מינימום מקומי שאינן גלובליות.}
      d: {en: The solver rounds small weights; the exact minimiser has no zeros., he: האלגוריתם מעגל משקלים קטנים; בפתרון המדויק אין אפסים.}
    expect: a
    mistakes:
      larger:
        answer: b
        hint: {en: Compare the two penalties at $\theta=0.1$ and at $\theta=10$., he: השוו בין שני הקנסות ב־$\theta=0.1$ וב־$\theta=10$.}
      local_minima:
        answer: c
        hint: {en: A sum of convex functions is convex., he: סכום של פונקציות קמורות הוא פונקציה קמורה.}
      rounding:
        answer: d
        hint: {en: 'You solved the problem exactly in one dimension. What did a small $z$ give?', he: 'בממד אחד פתרתם את הבעיה במדויק. מה התקבל עבור $z$ קטן?'}
    solution:
      en: The slope. A weight leaves zero only if the error falls faster than the penalty rises. For ridge that rate starts at 0; for the lasso it is $\lambda$.
      he: בגלל השיפוע. כדאי להזיז משקל מאפס רק אם השגיאה יורדת מהר יותר משהקנס עולה. ברגרסיית רכס הקנס מתחיל לעלות בקצב 0, ובלאסו בקצב $\lambda$.
