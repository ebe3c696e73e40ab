title: {en: Gradient descent on a cubic loss, he: אלגוריתם הגרדיאנט עם הפסד ממעלה שלישית}

theory:
  en: |
    The **loss** says what a wrong prediction costs, and the **empirical risk** $\hat{R}$ is its mean over the sample.
    Under the squared loss, $\nabla\hat{R}=0$ is a linear system. When that condition cannot be solved in closed form, we
    search for the minimum instead.

    The gradient points in the direction in which a function grows fastest. **Gradient descent** starts anywhere, and
    keeps taking steps the other way:

    $$\boldsymbol{\theta}^{(t+1)}=\boldsymbol{\theta}^{(t)}-\eta\,\nabla_{\boldsymbol{\theta}}\hat{R}\left(\boldsymbol{\theta}^{(t)}\right) .$$

    The **step size** $\eta>0$ is ours to choose. If it is too small the search crawls, and if it is too large the
    search overshoots. To differentiate an absolute value, use

    $$\frac{d}{du}\lvert u\rvert=\operatorname{sign}(u),\qquad u\neq 0 .$$
  he: |
    **פונקציית ההפסד** קובעת מה מחירו של חיזוי שגוי, ו**הסיכון האמפירי** $\hat{R}$ הוא הממוצע שלה על המדגם.
    עם הפסד ריבועי, התנאי $\nabla\hat{R}=0$ הוא מערכת משוואות לינארית. כשאין לתנאי הזה פתרון סגור,
    מחפשים את המינימום באופן נומרי.

    הגרדיאנט מצביע לכיוון שבו הפונקציה עולה בקצב המהיר ביותר. **אלגוריתם הגרדיאנט** מתחיל בנקודה כלשהי, וצועד
    שוב ושוב בכיוון ההפוך:

    $$\boldsymbol{\theta}^{(t+1)}=\boldsymbol{\theta}^{(t)}-\eta\,\nabla_{\boldsymbol{\theta}}\hat{R}\left(\boldsymbol{\theta}^{(t)}\right) .$$

    את **גודל הצעד** $\eta>0$ אנחנו בוחרים. אם הוא קטן מדי ההתקדמות איטית, ואם הוא גדול מדי מדלגים מעל
    המינימום. כדי לגזור ערך מוחלט, היעזרו בנוסחה הבאה:

    $$\frac{d}{du}\lvert u\rvert=\operatorname{sign}(u),\qquad u\neq 0 .$$

statement:
  en: |
    You will fit the linear predictor $h(\boldsymbol{x};\boldsymbol{\theta})=\boldsymbol{x}^\top\boldsymbol{\theta}$ to $N$
    samples, under a loss that is harder on large errors than the square is:

    $$\ell_3(\hat{y},y)=\lvert\hat{y}-y\rvert^3 .$$

    Write each formula as text, in plain, numpy or LaTeX style, with the names `X`, `y`, `theta` and `N`. Sample $i$ is
    `x_i`, a row of `X`, and its label is `y_i`. For example, `1/N sum_i (x_i^T theta - y_i)^2` is the mean squared error.
  he: |
    בתרגיל זה תתאימו את החזאי הלינארי $h(\boldsymbol{x};\boldsymbol{\theta})=\boldsymbol{x}^\top\boldsymbol{\theta}$ למדגם של $N$
    דגימות, עם הפסד שמחמיר עם שגיאות גדולות יותר מההפסד הריבועי:

    $$\ell_3(\hat{y},y)=\lvert\hat{y}-y\rvert^3 .$$

    כתבו כל נוסחה כטקסט, בכתיב פשוט, בסגנון numpy או ב־LaTeX, בעזרת השמות `X`, `y`, `theta` ו־`N`. הדגימה ה־$i$ היא
    `x_i`, שורה של `X`, והתגית שלה היא `y_i`. למשל, השגיאה הריבועית הממוצעת היא `1/N sum_i (x_i^T theta - y_i)^2`.

symbols: {X: 'matrix(N, d)', y: vector(N), theta: vector(d)}

figures:
  - caption:
      en: Three losses, by the residual $r=\hat{y}-y$. The cubic one forgives small errors most, and large ones least.
      he: שלוש פונקציות הפסד, לפי שגיאת החיזוי $r=\hat{y}-y$. ההפסד ממעלה שלישית הוא הסלחן ביותר לשגיאות קטנות, והמחמיר ביותר עם שגיאות גדולות.
    x_label: $r$
    y_label: {en: loss, he: הפסד}
    code: r = np.linspace(-1.6, 1.6, 81)
    series:
      - {x: r, y: abs(r) ** 3, label: $\lvert r\rvert^3$}
      - {kind: dashed, x: r, y: r ** 2, label: $r^2$}
      - {kind: dashed, x: r, y: abs(r), label: $\lvert r\rvert$}

questions:
  objective:
    section: {en: '### On paper', he: '### על הנייר'}
    prompt:
      en: Write the empirical risk that learning minimises over $\boldsymbol{\theta}$. You may put `argmin_theta` before it.
      he: רשמו את הסיכון האמפירי, שאותו ממזערים לפי $\boldsymbol{\theta}$. אפשר להוסיף לפניו `argmin_theta`.
    formula: argmin_theta 1/N sum_i |x_i^T theta - y_i|^3
    mistakes:
      no_abs:
        answer: 1/N sum_i (x_i^T theta - y_i)^3
        hint: &no_abs
          en: An odd power keeps the sign, so without the absolute value a prediction that is too low lowers the risk.
          he: חזקה אי־זוגית שומרת על הסימן, ולכן בלי הערך המוחלט חיזוי נמוך מדי דווקא מקטין את הסיכון.
      squared:
        answer: 1/N sum_i (x_i^T theta - y_i)^2
        hint: &squared
          en: This is the squared loss. Here the power is 3.
          he: זהו ההפסד הריבועי. כאן החזקה היא 3.
      cubed_norm:
        answer: 1/N ‖X theta - y‖^3
        hint: &cubed_norm
          en: The cube of the Euclidean norm is not a sum of cubes. Take the loss of each sample, and then the mean.
          he: הנורמה האוקלידית בשלישית אינה סכום של חזקות שלישיות. חשבו את ההפסד של כל דגימה, ורק אז מצעו.
    solution:
      en: &objective |
        $$\boldsymbol{\theta}^*=\arg\min_{\boldsymbol{\theta}}\hat{R}(\boldsymbol{\theta}),\qquad
        \hat{R}(\boldsymbol{\theta})=\frac{1}{N}\sum_{i=1}^N\left\lvert\boldsymbol{x}_i^\top\boldsymbol{\theta}-y_i\right\rvert^3$$
      he: *objective

  gradient:
    points: 2
    prompt:
      en: Find the gradient $\nabla_{\boldsymbol{\theta}}\hat{R}(\boldsymbol{\theta})$, as a formula with no $\nabla$ left in it.
      he: חשבו את הגרדיאנט $\nabla_{\boldsymbol{\theta}}\hat{R}(\boldsymbol{\theta})$, וכתבו אותו כנוסחה שאין בה $\nabla$.
    gradient: &risk {of: objective, wrt: theta}
    mistakes:
      no_sign:
        answer: 3/N sum_i (x_i^T theta - y_i)^2 x_i
        hint: &no_sign
          en: Sketch $\lvert r\rvert^3$. It falls where $r<0$, so its derivative must be negative there.
          he: שרטטו את $\lvert r\rvert^3$. הפונקציה יורדת כאשר $r<0$, ולכן הנגזרת שלה חייבת להיות שלילית שם.
      no_inner_derivative:
        answer: 3/N sum_i (x_i^T theta - y_i)^2 sign(x_i^T theta - y_i)
        hint: &chain_rule
          en: By the chain rule, each term is also multiplied by the gradient of its residual, which is a vector.
          he: לפי כלל השרשרת, יש לכפול כל איבר גם בגרדיאנט של שגיאת החיזוי שלו, שהוא וקטור.
      bare_x:
        answer: 3/N sum_i x (x_i^T theta - y_i)^2 sign(x_i^T theta - y_i)
        hint: &bare_x
          en: Each term of the sum belongs to one sample, so every $\boldsymbol{x}$ in it carries that sample's index.
          he: כל איבר בסכום שייך לדגימה אחת, ולכן כל $\boldsymbol{x}$ שמופיע בו נושא את האינדקס של אותה דגימה.
    solution:
      en: |
        Write $r_i=\boldsymbol{x}_i^\top\boldsymbol{\theta}-y_i$, whose gradient is $\boldsymbol{x}_i$. The derivative of
        $\lvert r\rvert^3$ is $3r^2\operatorname{sign}(r)=3r\lvert r\rvert$, and this holds at $r=0$ too. By the chain rule,

        $$\nabla_{\boldsymbol{\theta}}\hat{R}=\frac{3}{N}\sum_{i=1}^N r_i\lvert r_i\rvert\,\boldsymbol{x}_i .$$
      he: |
        נסמן $r_i=\boldsymbol{x}_i^\top\boldsymbol{\theta}-y_i$; הגרדיאנט של ביטוי זה הוא $\boldsymbol{x}_i$. הנגזרת של
        $\lvert r\rvert^3$ היא $3r^2\operatorname{sign}(r)=3r\lvert r\rvert$, גם בנקודה $r=0$. לפי כלל השרשרת,

        $$\nabla_{\boldsymbol{\theta}}\hat{R}=\frac{3}{N}\sum_{i=1}^N r_i\lvert r_i\rvert\,\boldsymbol{x}_i .$$

  has_closed_form:
    prompt:
      en: For a general sample, does setting this gradient to zero give a closed formula for $\boldsymbol{\theta}$, as in least squares?
      he: האם, עבור מדגם כללי, השוואת הגרדיאנט לאפס נותנת ביטוי סגור עבור $\boldsymbol{\theta}$, כמו בריבועים פחותים?
    expect: false
    mistakes:
      convex_so_solvable:
        answer: true
        hint:
          en: That a minimum exists does not mean that it has a formula. Try to get $\boldsymbol{\theta}$ alone on one side.
          he: קיומו של מינימום אינו מבטיח שיש לו נוסחה. נסו לבודד את $\boldsymbol{\theta}$ באגף אחד.
    solution:
      en: |
        No. The $d$ equations are quadratic in $\boldsymbol{\theta}$, and their coefficients depend on the signs of the
        residuals, which depend on $\boldsymbol{\theta}$ in turn. The risk is convex, though, so a search finds its minimum.
      he: |
        לא. מתקבלות $d$ משוואות ריבועיות ב־$\boldsymbol{\theta}$, והמקדמים שלהן תלויים בסימני השגיאות, שתלויים
        בעצמם ב־$\boldsymbol{\theta}$. עם זאת הסיכון קמור, ולכן חיפוש נומרי ימצא את המינימום.

  update:
    points: 2
    prompt:
      en: Write one step of gradient descent, giving the new parameters in terms of the current `theta` and the step size `eta`.
      he: רשמו את כלל העדכון של אלגוריתם הגרדיאנט, כלומר את הפרמטרים החדשים בעזרת `theta` הנוכחי וגודל הצעד `eta`.
    symbols: {eta: positive}
    formula: theta - eta gradient
    mistakes:
      bare_x:
        answer: theta - eta 1/N sum_i 3 x (x_i^T theta - y_i)^2 sign(x_i^T theta - y_i)
        credit: 0.5
        hint: *bare_x
      ascent:
        answer: theta + 3 eta/N sum_i (x_i^T theta - y_i) |x_i^T theta - y_i| x_i
        hint: &ascent
          en: The gradient points to where the risk grows, and we want it to shrink.
          he: הגרדיאנט מצביע לכיוון שבו הסיכון גדל, ואנחנו רוצים להקטין אותו.
      step_alone:
        answer: -3 eta/N sum_i (x_i^T theta - y_i) |x_i^T theta - y_i| x_i
        hint: &step_alone
          en: This is only the change. The new parameters are the old ones together with it.
          he: זהו רק השינוי בפרמטרים. כדי לקבל את הפרמטרים החדשים יש להוסיף אותו לקודמים.
    solution:
      en: &update |
        $$\boldsymbol{\theta}\leftarrow\boldsymbol{\theta}-\frac{3\eta}{N}\sum_{i=1}^N
        \left(\boldsymbol{x}_i^\top\boldsymbol{\theta}-y_i\right)\left\lvert\boldsymbol{x}_i^\top\boldsymbol{\theta}-y_i\right\rvert\boldsymbol{x}_i$$
      he: *update

  l3_risk:
    section:
      en: |
        ### In numpy

        Throughout, `X` has shape `(N, d)`, `y` has shape `(N,)` and `theta` has shape `(d,)`. Leave the arguments
        as you got them, and feel free to call your earlier functions.
      he: |
        ### מימוש ב־numpy

        בכל הסעיפים המערך `X` הוא בגודל `(N, d)`, המערך `y` בגודל `(N,)` והמערך `theta` בגודל `(d,)`. אל תשנו את
        הארגומנטים, ובכל סעיף אפשר להיעזר בפונקציות מהסעיפים הקודמים.
    points: 2
    prompt:
      en: Return the empirical risk under the cubic loss, as one number.
      he: החזירו את הסיכון האמפירי עם ההפסד $\ell_3$, כמספר יחיד.
    function: l3_risk(X, y, theta)
    inputs: {N: 3..9, d: 2..4, X: 'matrix(N, d)', y: vector(N), theta: vector(d)}
    where: &both_signs N != d and min(X @ theta - y) < -0.2 and max(X @ theta - y) > 0.2
    cases: &narrow [{N: 1, edge: true}, {d: 1, edge: true}]
    mistakes:
      no_abs: {code: 'np.mean((X @ theta - y) ** 3)', hint: *no_abs}
      squared: {code: 'np.mean((X @ theta - y) ** 2)', hint: *squared}
      cubed_norm: {code: 'np.linalg.norm(X @ theta - y) ** 3 / len(y)', hint: *cubed_norm}
      cubed_mean:
        code: np.mean(np.abs(X @ theta - y)) ** 3
        hint:
          en: Cube each error first, and then take the mean.
          he: קודם העלו כל שגיאה בשלישית, ורק אז מצעו.
      abs_of_mean:
        code: abs(np.mean((X @ theta - y) ** 3))
        hint:
          en: Take the absolute value of each error. Inside the mean, errors of opposite signs cancel.
          he: קחו ערך מוחלט של כל שגיאה בנפרד. אחרת שגיאות בסימנים מנוגדים מקזזות זו את זו בממוצע.
    solution:
      en: '`X @ theta - y` holds all the residuals, so the risk is `np.mean(np.abs(X @ theta - y) ** 3)`.'
      he: המערך `X @ theta - y` מכיל את כל השגיאות, ולכן הסיכון הוא `np.mean(np.abs(X @ theta - y) ** 3)`.

  l3_gradient:
    points: 3
    prompt:
      en: Return the gradient of that risk with respect to `theta`, in shape `(d,)`.
      he: החזירו את הגרדיאנט של הסיכון הזה לפי `theta`, במערך בגודל `(d,)`.
    function: l3_gradient(X, y, theta)
    gradient: *risk
    cases:
      - {N: 1, edge: true}
      - {d: 1, edge: true}
      - X: [[1, 2], [2, -1], [0, 1]]
        y: [3, -1, 2]
        theta: [1, 1]
        edge: true
        hint:
          en: The first residual is exactly 0 here. `np.sign(r)` is fine with that, but `r / abs(r)` is not.
          he: כאן השגיאה הראשונה היא בדיוק 0. הביטוי `np.sign(r)` מוגדר גם אז, אבל `r / abs(r)` אינו מוגדר.
    mistakes:
      no_sign: {code: '3 * X.T @ (X @ theta - y) ** 2 / len(y)', hint: *no_sign}
      power_kept:
        code: |
          r = X @ theta - y
          3 * X.T @ (r**3) / len(y)
        hint:
          en: Differentiating lowers the power by one. Keep the sign in a way that does not raise it again.
          he: הגזירה מורידה את החזקה באחת. שמרו על הסימן בדרך שאינה מעלה אותה בחזרה.
      no_inner_derivative:
        code: |
          r = X @ theta - y
          3 * np.mean(r * np.abs(r))
        hint: *chain_rule
      mean_of_everything:
        code: np.mean(l3_gradient(X, y, theta))
        hint:
          en: Without `axis`, `np.mean` averages over the parameters too. Average over the samples only.
          he: בלי `axis`, הפונקציה `np.mean` ממצעת גם על פני הפרמטרים. מצעו על פני הדגימות בלבד.
    solution:
      en: Multiplying by $X^\top$ adds up the samples, each with its weight. With `r = X @ theta - y`, return `3 / len(y) * X.T @ (r * np.abs(r))`.
      he: כפל ב־$X^\top$ סוכם את הדגימות, כל אחת במשקל שלה. נגדיר `r = X @ theta - y` ונחזיר `3 / len(y) * X.T @ (r * np.abs(r))`.

  gd_step:
    prompt:
      en: Return the parameters after one step of gradient descent from `theta`, with step size `eta`.
      he: החזירו את הפרמטרים לאחר צעד אחד של אלגוריתם הגרדיאנט מהנקודה `theta`, עם גודל צעד `eta`.
    function: gd_step(X, y, theta, eta)
    # Small enough for the descent to settle, and large enough for each step to show.
    inputs: &gentle
      {N: 3..9, d: 2..4, X: 'matrix(N, d, -1, 1)', y: 'vector(N, -2, 2)', theta: 'vector(d, -2, 2)', eta: 0.01..0.04}
    where: *both_signs
    cases: *narrow
    mistakes:
      ascent: {code: 'theta + eta * l3_gradient(X, y, theta)', hint: *ascent}
      step_alone: {code: '-eta * l3_gradient(X, y, theta)', hint: *step_alone}
      no_eta:
        code: theta - l3_gradient(X, y, theta)
        hint: {en: The step size `eta` is never used., he: גודל הצעד `eta` אינו בשימוש.}
    solution:
      en: '`theta - eta * l3_gradient(X, y, theta)` makes a new array, and leaves `theta` as it was.'
      he: הביטוי `theta - eta * l3_gradient(X, y, theta)` יוצר מערך חדש, ומשאיר את `theta` כפי שהיה.

  gradient_descent:
    points: 2
    prompt:
      en: Start from `theta`, take exactly `steps` steps, and return the last parameters. `steps` may be 0.
      he: התחילו מ־`theta`, בצעו בדיוק `steps` צעדים, והחזירו את הפרמטרים האחרונים. ייתכן ש־`steps` הוא 0.
    function: gradient_descent(X, y, theta, eta, steps)
    inputs: {<<: *gentle, steps: 2..20}
    where: *both_signs
    cases: [{steps: 0, edge: true}, {d: 1, edge: true}]
    mistakes:
      one_short:
        code: gradient_descent(X, y, theta, eta, max(steps - 1, 0))
        credit: 0.5
        hint:
          en: It takes one step too few. `range(1, steps)` runs only `steps - 1` times.
          he: מתבצע צעד אחד פחות מהנדרש. הלולאה על `range(1, steps)` רצה רק `steps - 1` פעמים.
      one_extra:
        code: gradient_descent(X, y, theta, eta, steps + 1)
        credit: 0.5
        hint: {en: It takes one step too many., he: מתבצע צעד אחד יותר מהנדרש.}
      one_step:
        code: gradient_descent(X, y, theta, eta, min(steps, 1))
        hint:
          en: Only one step counts. Is the `return` inside the loop, or does each step start from the first `theta`?
          he: רק צעד אחד משפיע על התוצאה. האם ה־`return` נמצא בתוך הלולאה, או שכל צעד יוצא מ־`theta` ההתחלתי?
      stale_gradient:
        code: theta - steps * eta * l3_gradient(X, y, theta)
        hint:
          en: The gradient changes as `theta` moves. Compute it again in every step.
          he: הגרדיאנט משתנה יחד עם `theta`. חשבו אותו מחדש בכל צעד.
      ascent: {code: 'gradient_descent(X, y, theta, -eta, steps)', hint: *ascent}
    solution:
      en: |
        Repeat `theta = gd_step(X, y, theta, eta)`, `steps` times. Do not write `theta -= …`, which changes the caller's
        array: a second run with another step size would then start where the first one ended.
      he: |
        חוזרים `steps` פעמים על `theta = gd_step(X, y, theta, eta)`. אל תכתבו `theta -= …`: כך משתנה המערך שהועבר
        לפונקציה, והרצה נוספת עם גודל צעד אחר תתחיל במקום שבו הסתיימה הקודמת.
    solution_figures:
      - caption:
          en: The risk along the way, on a sample of four points. The smallest step crawls, and the largest overshoots at first.
          he: הסיכון לאורך הריצה, על מדגם של ארבע נקודות. בצעד הקטן ההתקדמות איטית, והצעד הגדול מדלג בתחילה מעל המינימום.
        x_label: {en: steps, he: צעדים}
        y_label: $\hat{R}$
        code: |
          X, y = np.array([[1, -1.0], [1, 0], [1, 1], [1, 2]]), np.array([0.0, 1.5, 0.5, 2.5])
          t = np.arange(16)
          risks = {eta: [l3_risk(X, y, gradient_descent(X, y, np.zeros(2), eta, n)) for n in t] for eta in (0.005, 0.03, 0.17)}
        series:
          - {x: t, y: 'risks[0.005]', label: $\eta=0.005$}
          - {x: t, y: 'risks[0.03]', label: $\eta=0.03$}
          - {kind: dashed, x: t, y: 'risks[0.17]', label: $\eta=0.17$}
