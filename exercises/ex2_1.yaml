title: {en: Deriving least squares, he: פיתוח הפתרון של ריבועים פחותים}

theory:
  en: |
    A **linear predictor** is $h(\boldsymbol{x};\boldsymbol{\theta})=\boldsymbol{x}^\top\boldsymbol{\theta}$. Put the $N$
    samples in the rows of a matrix $X$ of shape $N\times d$, and their labels in a vector $\boldsymbol{y}$. Then
    $X\boldsymbol{\theta}$ holds all the predictions, and the **empirical risk** under the squared loss is

    $$\hat{R}(\boldsymbol{\theta})=\frac{1}{N}\sum_{i=1}^N\left(\boldsymbol{x}_i^\top\boldsymbol{\theta}-y_i\right)^2
    =\frac{1}{N}\lVert X\boldsymbol{\theta}-\boldsymbol{y}\rVert_2^2 .$$

    This function is convex, so its minimum lies wherever its gradient vanishes. Two rules are enough to find the gradient:

    $$\nabla_{\boldsymbol{v}}\left(\boldsymbol{a}^\top\boldsymbol{v}\right)=\boldsymbol{a},\qquad
    \nabla_{\boldsymbol{v}}\left(\boldsymbol{v}^\top A\boldsymbol{v}\right)=\left(A+A^\top\right)\boldsymbol{v} .$$

    The second one gives $2A\boldsymbol{v}$ only when $A$ is symmetric.
  he: |
    **חזאי לינארי** הוא $h(\boldsymbol{x};\boldsymbol{\theta})=\boldsymbol{x}^\top\boldsymbol{\theta}$. נסדר את $N$
    הדגימות בשורות של מטריצה $X$ בגודל $N\times d$, ואת התגיות בווקטור $\boldsymbol{y}$. כך הווקטור
    $X\boldsymbol{\theta}$ מכיל את כל החיזויים, ו**הסיכון האמפירי** עם הפסד ריבועי הוא

    $$\hat{R}(\boldsymbol{\theta})=\frac{1}{N}\sum_{i=1}^N\left(\boldsymbol{x}_i^\top\boldsymbol{\theta}-y_i\right)^2
    =\frac{1}{N}\lVert X\boldsymbol{\theta}-\boldsymbol{y}\rVert_2^2 .$$

    זו פונקציה קמורה, ולכן המינימום שלה מתקבל בכל נקודה שבה הגרדיאנט מתאפס. לחישוב הגרדיאנט די בשני כללים:

    $$\nabla_{\boldsymbol{v}}\left(\boldsymbol{a}^\top\boldsymbol{v}\right)=\boldsymbol{a},\qquad
    \nabla_{\boldsymbol{v}}\left(\boldsymbol{v}^\top A\boldsymbol{v}\right)=\left(A+A^\top\right)\boldsymbol{v} .$$

    הכלל השני נותן $2A\boldsymbol{v}$ רק כאשר $A$ סימטרית.

statement:
  en: |
    You will find the $\boldsymbol{\theta}$ that minimises the empirical risk, in closed form. Assume that the columns
    of $X$ are linearly independent, which requires $N\geq d$.

    Write each formula as text, with the names `X`, `y`, `theta` and `N`. Any of these styles will do: plain,
    `theta^T X^T y / N`; numpy, `theta @ X.T @ y / N`; or LaTeX, `\frac{1}{N}\theta^\top X^\top y`. Sums such as
    `sum_i y_i x_i` work too. The feedback shows how your formula was read.
  he: |
    בתרגיל זה תמצאו ביטוי סגור לווקטור $\boldsymbol{\theta}$ שממזער את הסיכון האמפירי. הניחו שעמודות $X$ בלתי תלויות לינארית,
    ולכן בהכרח $N\geq d$.

    כתבו כל נוסחה כטקסט, בעזרת השמות `X`, `y`, `theta` ו־`N`. אפשר לכתוב בכתיב פשוט, `theta^T X^T y / N`; בסגנון
    numpy, כמו `theta @ X.T @ y / N`; או ב־LaTeX, כמו `\frac{1}{N}\theta^\top X^\top y`. גם סכומים כגון
    `sum_i y_i x_i` מתקבלים. במשוב תראו כיצד הנוסחה שלכם נקראה.

symbols: {X: 'matrix(N, d)', y: vector(N), theta: vector(d)}

figures:
  - caption:
      en: The empirical risk of a model with one parameter. The tangent is level only at the minimum.
      he: הסיכון האמפירי של מודל בעל פרמטר אחד. המשיק אופקי רק בנקודת המינימום.
    x_label: $\theta$
    y_label: $\hat{R}(\theta)$
    code: |
      X, y = np.array([[1.0], [2.0], [-1.0]]), np.array([2.0, 1.5, 0.5])
      t = np.linspace(-1, 2.5, 71)
      risk = np.mean((t * X - y[:, None]) ** 2, axis=0)
    series:
      - {x: t, y: risk}
      - {kind: dashed, x: '[0, 1.5]', y: '[risk.min()] * 2'}
      - {kind: points, x: 't[[risk.argmin()]]', y: '[risk.min()]'}

questions:
  gradient:
    points: 2
    prompt:
      en: Find the gradient $\nabla_{\boldsymbol{\theta}}\hat{R}(\boldsymbol{\theta})$, as a formula with no $\nabla$ left in it.
      he: חשבו את הגרדיאנט $\nabla_{\boldsymbol{\theta}}\hat{R}(\boldsymbol{\theta})$, וכתבו אותו כנוסחה שאין בה $\nabla$.
    gradient: &risk {of: '1/N ‖X theta - y‖^2', wrt: theta}
    mistakes:
      no_two:
        answer: 1/N X^T (X theta - y)
        credit: 0.5
        hint: &no_two
          en: Books that define the risk with $\frac{1}{2N}$ get this. Differentiate the risk as it is defined here.
          he: זו התוצאה בספרים שמגדירים את הסיכון עם המקדם $\frac{1}{2N}$. גזרו את הסיכון כפי שהוא מוגדר כאן.
      no_mean:
        answer: 2 X^T (X theta - y)
        credit: 0.5
        hint: &no_mean
          en: A constant factor may be dropped from the equation $\nabla\hat{R}=0$, but not from the gradient itself.
          he: מותר לצמצם גורם קבוע במשוואה $\nabla\hat{R}=0$, אבל לא להשמיט אותו מהגרדיאנט עצמו.
      no_inner_derivative:
        answer: 2/N (X theta - y)
        hint: &chain_rule
          en: By the chain rule, the derivative of the square is multiplied by the derivative of what is inside it.
          he: לפי כלל השרשרת, יש לכפול את נגזרת הריבוע בנגזרת הפנימית.
      no_transpose:
        answer: 2/N X (X theta - y)
        hint:
          en: The gradient has one entry for each parameter, and the residual has one for each sample. Follow the shapes.
          he: בגרדיאנט יש רכיב לכל פרמטר, ובווקטור השגיאות יש רכיב לכל דגימה. עקבו אחר הממדים.
    solution:
      en: |
        Multiply out the square:

        $$N\hat{R}(\boldsymbol{\theta})=\boldsymbol{\theta}^\top X^\top X\boldsymbol{\theta}
        -2\left(X^\top\boldsymbol{y}\right)^\top\boldsymbol{\theta}+\boldsymbol{y}^\top\boldsymbol{y} .$$

        The matrix $X^\top X$ is symmetric and the last term is constant, so the two rules give

        $$\nabla_{\boldsymbol{\theta}}\hat{R}=\frac{2}{N}X^\top\left(X\boldsymbol{\theta}-\boldsymbol{y}\right) .$$
      he: |
        נפתח את הריבוע:

        $$N\hat{R}(\boldsymbol{\theta})=\boldsymbol{\theta}^\top X^\top X\boldsymbol{\theta}
        -2\left(X^\top\boldsymbol{y}\right)^\top\boldsymbol{\theta}+\boldsymbol{y}^\top\boldsymbol{y} .$$

        המטריצה $X^\top X$ סימטרית והאיבר האחרון קבוע, ולכן משני הכללים מתקבל

        $$\nabla_{\boldsymbol{\theta}}\hat{R}=\frac{2}{N}X^\top\left(X\boldsymbol{\theta}-\boldsymbol{y}\right) .$$

  derivation:
    points: 3
    prompt:
      en: |
        Solve $\nabla_{\boldsymbol{\theta}}\hat{R}(\boldsymbol{\theta})=0$ step by step, as a list of equations. Open with
        this equation, pass through the linear equations that it leads to, and end with `theta = …`. Each step must
        follow from the one before. You may write the first as `grad R(theta) = 0`.
      he: |
        פתרו את המשוואה $\nabla_{\boldsymbol{\theta}}\hat{R}(\boldsymbol{\theta})=0$ צעד אחר צעד, כרשימה של משוואות. פתחו
        במשוואה הזו, עברו דרך מערכת המשוואות הלינארית שמתקבלת ממנה, וסיימו במשוואה מהצורה `theta = …`. כל צעד צריך
        לנבוע מקודמו. את הצעד הראשון אפשר לכתוב כך: `grad R(theta) = 0`.
    derivation:
      from: ∇(1/N ‖X theta - y‖^2) = 0
      through: X^T X theta = X^T y
      to: theta = (X^T X)^-1 X^T y
    mistakes:
      cancelled:
        answer: X theta = y
        hint:
          en: In general $X^\top$ is not square, so it has no inverse and cannot be cancelled. Usually no $\boldsymbol{\theta}$ fits every sample.
          he: במקרה הכללי המטריצה $X^\top$ אינה ריבועית, ולכן אין לה הופכית ואי אפשר לצמצם בה. לרוב אין $\boldsymbol{\theta}$ שמתאים לכל הדגימות.
      sign_kept:
        answer: X^T X theta = -X^T y
        hint:
          en: A term changes its sign when it moves to the other side.
          he: איבר שעובר אגף מחליף סימן.
      cross_term:
        answer: 2 X^T X theta = X^T y
        hint:
          en: Multiplying out the square gives two mixed terms. Each is a number, and they are equal.
          he: בפתיחת הריבוע מתקבלים שני איברים מעורבים. כל אחד מהם הוא סקלר, והם שווים זה לזה.
      no_transpose:
        answer: theta = (X^T X)^-1 X y
        hint: &follow_shapes
          en: The vector $\boldsymbol{y}$ has $N$ entries, so the matrix on its left needs $N$ columns.
          he: בווקטור $\boldsymbol{y}$ יש $N$ רכיבים, ולכן למטריצה שמשמאלו צריכות להיות $N$ עמודות.
    solution:
      en: |
        Set the gradient to zero and drop the factor $2/N$. What is left are the **normal equations**. The columns
        of $X$ are independent, so $X^\top X$ has an inverse; multiply by it from the left.

        $$\begin{aligned}\tfrac{2}{N}X^\top\left(X\boldsymbol{\theta}-\boldsymbol{y}\right)&=0\\
        X^\top X\boldsymbol{\theta}&=X^\top\boldsymbol{y}\\
        \boldsymbol{\theta}&=\left(X^\top X\right)^{-1}X^\top\boldsymbol{y}\end{aligned}$$
      he: |
        נשווה את הגרדיאנט לאפס ונצמצם את הגורם $2/N$. נקבל את **המשוואות הנורמליות**. עמודות $X$ בלתי תלויות, ולכן
        $X^\top X$ הפיכה; נכפול בהופכית שלה משמאל.

        $$\begin{aligned}\tfrac{2}{N}X^\top\left(X\boldsymbol{\theta}-\boldsymbol{y}\right)&=0\\
        X^\top X\boldsymbol{\theta}&=X^\top\boldsymbol{y}\\
        \boldsymbol{\theta}&=\left(X^\top X\right)^{-1}X^\top\boldsymbol{y}\end{aligned}$$

  theta_star:
    points: 2
    prompt:
      en: Write the minimiser $\boldsymbol{\theta}^*$ as a formula in `X` and `y`.
      he: כתבו את הפתרון האופטימלי $\boldsymbol{\theta}^*$ כנוסחה, בעזרת `X` ו־`y`.
    formula: (X^T X)^-1 X^T y
    mistakes:
      no_transpose: {answer: (X^T X)^-1 X y, hint: *follow_shapes}
      inverse_of_data:
        answer: X^-1 y
        hint:
          en: Only a square matrix can have an inverse, and there are usually more samples than parameters.
          he: רק למטריצה ריבועית יכולה להיות הופכית, ובדרך כלל יש יותר דגימות מפרמטרים.
      wrong_gram:
        answer: X^T (X X^T)^-1 y
        hint:
          en: $XX^\top$ is $N\times N$ but its rank is at most $d$, so it has no inverse when $N>d$.
          he: המטריצה $XX^\top$ היא בגודל $N\times N$ אך דרגתה לכל היותר $d$, ולכן אינה הפיכה כאשר $N>d$.
      no_inverse:
        answer: X^T X X^T y
        hint:
          en: To solve $A\boldsymbol{v}=\boldsymbol{b}$, multiply by the inverse of $A$, not by $A$.
          he: כדי לפתור את $A\boldsymbol{v}=\boldsymbol{b}$ כופלים בהופכית של $A$, ולא ב־$A$ עצמה.
    solution:
      en: |
        $\boldsymbol{\theta}^*=\left(X^\top X\right)^{-1}X^\top\boldsymbol{y}$. Check the shapes: $d\times d$ times
        $d\times N$ times $N\times 1$ gives $d\times 1$. The factor $1/N$ scales the risk but does not move its minimum.
      he: |
        הפתרון הוא $\boldsymbol{\theta}^*=\left(X^\top X\right)^{-1}X^\top\boldsymbol{y}$. נבדוק ממדים: הגורמים הם בגדלים
        $d\times d$, $d\times N$ ו־$N\times 1$, והמכפלה בגודל $d\times 1$. הגורם $1/N$ משנה את ערך הסיכון, אך לא את מיקום המינימום.

  lls_gradient:
    points: 3
    prompt:
      en: |
        Compute the gradient in numpy. `X` has shape `(N, d)`, `y` has shape `(N,)`, and `theta` and the result have
        shape `(d,)`. Do not change the arguments.
      he: |
        חשבו את הגרדיאנט בעזרת numpy. המערך `X` הוא בגודל `(N, d)`, המערך `y` בגודל `(N,)`, ואילו `theta` והתוצאה
        הם בגודל `(d,)`. אל תשנו את הארגומנטים.
    function: lls_gradient(X, y, theta)
    gradient: *risk
    mistakes:
      no_two: {code: 'lls_gradient(X, y, theta) / 2', credit: 0.5, hint: *no_two}
      no_mean: {code: 'lls_gradient(X, y, theta) * len(y)', credit: 0.5, hint: *no_mean}
      no_inner_derivative: {code: '2 * (X @ theta - y) / len(y)', hint: *chain_rule}
      mean_of_everything:
        code: 2 * np.mean(X.T * (X @ theta - y))
        hint:
          en: Without `axis`, `np.mean` averages over the parameters too. Average over the samples only.
          he: בלי `axis`, הפונקציה `np.mean` ממצעת גם על פני הפרמטרים. מצעו על פני הדגימות בלבד.
    solution:
      en: The formula as it stands, `2 / len(y) * X.T @ (X @ theta - y)`. Taking the residuals first costs only $O(Nd)$.
      he: מממשים את הנוסחה כלשונה, `2 / len(y) * X.T @ (X @ theta - y)`. כשמחשבים קודם את השגיאות, העלות היא $O(Nd)$ בלבד.
