title: {en: Logistic regression, he: רגרסיה לוגיסטית}

theory:
  en: |
    Logistic regression is a **probabilistic discriminative** classifier: it models $p(y\mid\boldsymbol{x})$, and says nothing of how
    $\boldsymbol{x}$ is distributed. Each class $c$ gets a **score** $z_c=f_c(\boldsymbol{x};\boldsymbol{\theta}_c)$, from a function of our
    choosing, and **softmax** turns the scores into probabilities:

    $$p(c\mid\boldsymbol{x})=\operatorname{softmax}(\boldsymbol{z})_c=\frac{e^{z_c}}{\sum_k e^{z_k}} .$$

    In the **linear** model $\boldsymbol{z}=\Theta\boldsymbol{x}$, where $\Theta$ has a row for each class. Maximising the
    likelihood is the same as minimising the **cross-entropy**,

    $$L=-\frac{1}{N}\sum_{i=1}^N\log p(y_i\mid\boldsymbol{x}_i) .$$

    A normal prior on the parameters adds an $\ell_2$ penalty, and makes the estimate MAP. Neither estimate has a closed form, so we use gradient descent.
  he: |
    רגרסיה לוגיסטית היא מסווג בגישה **הדיסקרימינטיבית ההסתברותית**: היא מתארת את $p(y\mid\boldsymbol{x})$, ואינה מניחה דבר על
    הפילוג של $\boldsymbol{x}$. כל מחלקה $c$ מקבלת **ציון** $z_c=f_c(\boldsymbol{x};\boldsymbol{\theta}_c)$, מפונקציה שאנחנו
    בוחרים, והפונקציה **softmax** הופכת את הציונים להסתברויות:

    $$p(c\mid\boldsymbol{x})=\operatorname{softmax}(\boldsymbol{z})_c=\frac{e^{z_c}}{\sum_k e^{z_k}} .$$

    במודל **הלינארי** מתקיים $\boldsymbol{z}=\Theta\boldsymbol{x}$, ובמטריצה $\Theta$ יש שורה לכל מחלקה. מקסום הסבירות
    שקול למזעור **האנטרופיה הצולבת**,

    $$L=-\frac{1}{N}\sum_{i=1}^N\log p(y_i\mid\boldsymbol{x}_i) .$$

    פילוג אפריורי נורמלי על הפרמטרים מוסיף רגולריזציית $\ell_2$, וכך מתקבל משערך MAP. בשני המקרים אין פתרון סגור, ולכן משתמשים באלגוריתם הגרדיאנט.

statement:
  en: |
    You will evaluate a small model by hand, find the gradient, and train the linear model with code that survives very large
    scores. The $K$ classes are numbered $0,\dots,K-1$, and logarithms are natural. No function may change its arguments.
  he: |
    בתרגיל זה תחשבו ידנית את החיזויים של מודל קטן, תמצאו את הגרדיאנט, ותאמנו את המודל הלינארי בקוד שעובד גם עם ציונים
    גדולים מאוד. יש $K$ מחלקות, שמספריהן $0,\dots,K-1$, וכל הלוגריתמים טבעיים. בפונקציות, אל תשנו את הארגומנטים.

datasets:
  D:
    X: [[1, 2], [1, -1]]
    y: [0, 2]
    caption: {en: Two samples and their classes, he: שתי דגימות והמחלקות שלהן}

setup: |
  import numpy as np

  X = np.array([[1.0, 2.0], [1.0, -1.0]])
  y = np.array([0, 2])
  Theta = np.array([[1.0, 0.0], [0.0, 1.0], [2.0, -1.0]])

figures:
  - caption:
      en: Three classes on a line, with the scores $-2x-2$, $0$ and $x-2$. At each $x$ the probabilities add up to 1.
      he: שלוש מחלקות על הישר, עם הציונים $-2x-2$, $0$ ו־$x-2$. בכל נקודה סכום ההסתברויות הוא 1.
    x_label: $x$
    y_label: $p(c\mid x)$
    code: |
      t = np.linspace(-4, 6, 101)
      P = softmax(np.column_stack([-2 * t - 2, 0 * t, t - 2]))
    series:
      - {x: t, y: 'P[:, 0]', label: $c=0$}
      - {x: t, y: 'P[:, 1]', label: $c=1$}
      - {x: t, y: 'P[:, 2]', label: $c=2$}

questions:
  probabilities:
    section: {en: '### On paper', he: '### על הנייר'}
    prompt:
      en: |
        Compute the probabilities that this linear model gives to the three classes. Give a $2\times 3$ matrix, with a row for each sample.

        $$\Theta=<<Theta>>$$
      he: |
        חשבו את ההסתברויות שהמודל הלינארי הבא נותן לשלוש המחלקות. רשמו מטריצה בגודל $2\times 3$, שורה לכל דגימה.

        $$\Theta=<<Theta>>$$
    expect: [[0.244728, 0.665241, 0.090031], [0.117310, 0.015876, 0.866813]]
    mistakes:
      scores:
        code: D.X @ Theta.T
        hint: {en: These are the scores. Turn them into probabilities., he: אלה הציונים. יש להפוך אותם להסתברויות.}
      by_columns:
        code: softmax(Theta @ D.X.T).T
        hint: &by_columns
          en: Your columns add up to 1. Normalise over the classes of each sample, so that each row does.
          he: אצלכם סכום כל עמודה הוא 1. יש לנרמל על פני המחלקות של כל דגימה, כך שסכום כל שורה יהיה 1.
      sigmoids:
        code: 1 / (1 + np.exp(-D.X @ Theta.T))
        hint: &sigmoids
          en: A sigmoid treats each score by itself. In softmax, the classes share one denominator.
          he: סיגמואיד פועל על כל ציון בנפרד. בפונקציה softmax יש לכל המחלקות מכנה משותף.
    solution:
      en: |
        Compute the scores, take their exponentials, and divide each row by its sum. The model gets the first sample wrong.

        $$X\Theta^\top=<<D.X @ Theta.T>>,\qquad P\approx<<probabilities, 3>>$$
      he: |
        מחשבים את הציונים, מפעילים עליהם אקספוננט, ומחלקים כל שורה בסכום שלה. בדגימה הראשונה המודל טועה.

        $$X\Theta^\top=<<D.X @ Theta.T>>,\qquad P\approx<<probabilities, 3>>$$

  sample_loss:
    prompt:
      en: Compute the cross-entropy $L$ of that model on the sample.
      he: חשבו את האנטרופיה הצולבת $L$ של המודל הזה על המדגם.
    expect: 0.775269
    from: -np.log(np.array(probabilities)[[0, 1], [0, 2]]).mean()
    mistakes:
      predicted_class:
        code: -np.log(probabilities.max(axis=1)).mean()
        hint: &predicted_class
          en: Take the probability of the true label, even where the model prefers another.
          he: קחו את ההסתברות של התגית האמיתית, גם כשהמודל מעדיף מחלקה אחרת.
      summed:
        code: 2 * sample_loss
        credit: 0.5
        hint: &summed
          en: The loss is a mean over the samples, not a sum.
          he: ההפסד מוגדר כממוצע על פני הדגימות, ולא כסכום.
      bits:
        code: sample_loss / np.log(2)
        credit: 0.5
        hint: {en: Use the natural logarithm., he: השתמשו בלוגריתם הטבעי.}
    solution:
      en: The labels are 0 and 2, so $L=-\frac{1}{2}\left(\log<<probabilities[0, 0], 4>>+\log<<probabilities[1, 2], 4>>\right)\approx<<sample_loss, 3>>$.
      he: התגיות הן 0 ו־2, ולכן $L=-\frac{1}{2}\left(\log<<probabilities[0, 0], 4>>+\log<<probabilities[1, 2], 4>>\right)\approx<<sample_loss, 3>>$.

  binary_gradient:
    points: 2
    prompt:
      en: |
        With two classes, only the difference of the scores matters. So one vector is enough:
        $p(1\mid\boldsymbol{x})=\sigma(\boldsymbol{x}^\top\boldsymbol{\theta})$, where $\sigma(z)=1/(1+e^{-z})$ and $y\in\{0,1\}$.
        Find $\nabla_{\boldsymbol{\theta}}L$. Write it as text, in plain, numpy or LaTeX style, with `X`, `y`, `theta`, `N` and
        `sigmoid(…)`. Sample $i$ is `x_i`, a row of `X`, and its label is `y_i`.
      he: |
        כשיש שתי מחלקות, רק ההפרש בין הציונים משפיע, ולכן די בווקטור אחד:
        $p(1\mid\boldsymbol{x})=\sigma(\boldsymbol{x}^\top\boldsymbol{\theta})$, כאשר $\sigma(z)=1/(1+e^{-z})$ ו־$y\in\{0,1\}$.
        חשבו את $\nabla_{\boldsymbol{\theta}}L$. כתבו את התשובה כטקסט, בכתיב פשוט, בסגנון numpy או ב־LaTeX, בעזרת `X`, `y`, `theta`, `N`
        ו־`sigmoid(…)`. הדגימה ה־$i$ היא `x_i`, שורה של `X`, והתגית שלה היא `y_i`.
    symbols: {X: 'matrix(N, d)', y: 'vector(N) in {0, 1}', theta: vector(d)}
    gradient: {of: '1/N sum_i (log(1 + exp(x_i^T theta)) - y_i x_i^T theta)', wrt: theta}
    mistakes:
      likelihood:
        answer: 1/N X^T (y - sigmoid(X theta))
        credit: 0.5
        hint: &likelihood
          en: This is the direction in which the likelihood grows. The loss has a minus sign in front.
          he: זהו הכיוון שבו הסבירות גדלה. בהגדרת ההפסד יש סימן מינוס.
      slope_kept:
        answer: 1/N sum_i (sigmoid(x_i^T theta) - y_i) sigmoid(x_i^T theta) (1 - sigmoid(x_i^T theta)) x_i
        hint:
          en: This comes from a squared loss. With a logarithm outside, the derivative of $\sigma$ is divided by the probability.
          he: כך נראה הגרדיאנט של הפסד ריבועי. כשגוזרים לוגריתם, הנגזרת של $\sigma$ מחולקת בהסתברות.
      positives_only:
        answer: 1/N sum_i y_i (sigmoid(x_i^T theta) - 1) x_i
        hint:
          en: Samples of class 0 have a loss too. Their probability is $1-\sigma$.
          he: גם לדגימות ממחלקה 0 יש הפסד. ההסתברות שלהן היא $1-\sigma$.
    solution:
      en: |
        With $z=\boldsymbol{x}^\top\boldsymbol{\theta}$, the loss of a sample is $\log(1+e^z)-yz$ for either label. Its derivative
        is $\sigma(z)-y$, so

        $$\nabla_{\boldsymbol{\theta}}L=\frac{1}{N}\sum_{i=1}^N\left(\sigma(\boldsymbol{x}_i^\top\boldsymbol{\theta})-y_i\right)\boldsymbol{x}_i .$$
      he: |
        נסמן $z=\boldsymbol{x}^\top\boldsymbol{\theta}$. ההפסד של דגימה הוא $\log(1+e^z)-yz$, לכל אחת משתי התגיות. הנגזרת שלו
        היא $\sigma(z)-y$, ולכן

        $$\nabla_{\boldsymbol{\theta}}L=\frac{1}{N}\sum_{i=1}^N\left(\sigma(\boldsymbol{x}_i^\top\boldsymbol{\theta})-y_i\right)\boldsymbol{x}_i .$$

  softmax:
    section:
      en: |
        ### Any scores

        These three functions serve any choice of $f_c$. `Z` has shape `(N, K)`, with the scores of one sample in each row. The integer
        array `y` has shape `(N,)`, and need not hold every class. Scores may reach $\pm 1000$ and beyond, and the results must stay
        right.
      he: |
        ### ציונים כלשהם

        שלוש הפונקציות הבאות מתאימות לכל בחירה של $f_c$. המערך `Z` הוא בגודל `(N, K)`, ובכל שורה שלו הציונים של דגימה אחת. מערך
        השלמים `y` הוא בגודל `(N,)`, ולא כל המחלקות חייבות להופיע בו. הציונים יכולים להגיע ל־$\pm 1000$ ויותר, וגם אז התוצאות
        צריכות להיות נכונות.
    points: 2
    prompt:
      en: Return the softmax of each row of `Z`, in shape `(N, K)`.
      he: החזירו את ה־softmax של כל שורה של `Z`, במערך בגודל `(N, K)`.
    function: softmax(Z)
    inputs: {Z: 'array(N, K)', N: 2..9, K: 3..5}
    cases:
      - {N: 1, edge: true}
      - Z: [[1000, 999, -1000], [1001, 1001, 1003]]
        edge: true
        hint: &overflow
          en: '`np.exp(1000)` overflows. Adding a constant to a row does not change its softmax; choose one that helps.'
          he: בחישוב `np.exp(1000)` יש גלישה. הוספת קבוע לשורה אינה משנה את ה־softmax שלה; בחרו קבוע שיעזור.
      - Z: [[-1000, -1001, -998], [0, 1, 2], [900, 901, 899]]
        edge: true
        hint:
          en: No one shift suits all these rows. Shift each row by its own maximum.
          he: אין הזזה אחת שמתאימה לכל השורות האלה. החסירו מכל שורה את המקסימום שלה.
      - {Z: 'array(N, K) + 900 * rng.permutation(np.arange(N) - N // 2)[:, None]', N: 5..9, edge: true, hidden: true}
    mistakes:
      by_columns: {code: softmax(Z.T).T, hint: *by_columns}
      sigmoids: {code: 1 / (1 + np.exp(-Z)), hint: *sigmoids}
      whole_matrix:
        code: softmax(Z.reshape(1, -1)).reshape(Z.shape)
        hint:
          en: Your whole matrix adds up to 1. Sum with `axis=1` and `keepdims=True`.
          he: אצלכם סכום המטריצה כולה הוא 1. סכמו עם `axis=1` ו־`keepdims=True`.
    solution:
      en: Subtract from each row its maximum, which cancels in the ratio. The largest exponential is then 1, so nothing overflows and the denominator is at least 1.
      he: מחסירים מכל שורה את המקסימום שלה, והוא מצטמצם במנה. האקספוננט הגדול ביותר הוא אז 1, ולכן אין גלישה והמכנה הוא לפחות 1.

  cross_entropy:
    points: 2
    prompt:
      en: Return the cross-entropy $L$ as one number, from the scores `Z` and the labels `y`.
      he: החזירו את האנטרופיה הצולבת $L$ כמספר יחיד, מתוך הציונים `Z` והתגיות `y`.
    function: cross_entropy(Z, y)
    inputs: &scored {Z: 'array(N, K)', y: 'labels(N, K)', N: 4..10, K: 3..5}
    where: &some_wrong any(Z.argmax(axis=1) != y)
    cases:
      - &absent_class
        N: 2
        K: 4
        y: [1, 0]
        edge: true
        hint:
          en: Not every class appears in `y`. Take the number of classes from the scores.
          he: לא כל המחלקות מופיעות ב־`y`. קבעו את מספר המחלקות לפי הציונים.
      - Z: [[1000, 0, -500], [-900, -901, -902]]
        y: [1, 2]
        edge: true
        hint:
          en: The first probability rounds to 0, yet its logarithm is an ordinary number. Simplify $\log\operatorname{softmax}$ on paper, and do not clip.
          he: ההסתברות הראשונה מתעגלת ל־0, אבל הלוגריתם שלה הוא מספר רגיל. פשטו את $\log\operatorname{softmax}$ על הנייר, במקום לחסום את ההסתברות מלמטה.
    forbid: [sklearn, torch]
    mistakes:
      predicted_class: {code: 'cross_entropy(Z, Z.argmax(axis=1))', hint: *predicted_class}
      summed: {code: 'cross_entropy(Z, y) * len(y)', credit: 0.5, hint: *summed}
      whole_columns:
        code: -np.mean(log_softmax(Z)[:, y])
        hint:
          en: '`P[:, y]` takes whole columns. For one entry of each row, write `P[np.arange(N), y]`.'
          he: הביטוי `P[:, y]` בוחר עמודות שלמות. כדי לבחור איבר אחד מכל שורה, כתבו `P[np.arange(N), y]`.
      mean_of_everything:
        code: cross_entropy(Z, y) / Z.shape[1]
        credit: 0.5
        hint: {en: Average over the samples only. You also divide by the number of classes., he: מצעו על פני הדגימות בלבד. אתם מחלקים גם במספר המחלקות.}
    solution:
      en: With $m=\max_k z_k$, $\log p(c\mid\boldsymbol{x})=(z_c-m)-\log\sum_k e^{z_k-m}$. The sum lies between 1 and $K$, so its logarithm is safe.
      he: נסמן $m=\max_k z_k$, ונקבל $\log p(c\mid\boldsymbol{x})=(z_c-m)-\log\sum_k e^{z_k-m}$. הסכום נמצא בין 1 ל־$K$, ולכן אפשר לחשב את הלוגריתם שלו בבטחה.

  score_gradient:
    points: 2
    prompt:
      en: Return the gradient of `cross_entropy(Z, y)` with respect to `Z`, in shape `(N, K)`. Derive it, rather than estimating it numerically.
      he: החזירו את הגרדיאנט של `cross_entropy(Z, y)` לפי `Z`, במערך בגודל `(N, K)`. גזרו אנליטית, ולא בקירוב נומרי.
    function: score_gradient(Z, y)
    inputs: *scored
    where: *some_wrong
    cases:
      - *absent_class
      - {Z: [[1000, 0, -500], [-900, -901, -902]], y: [1, 2], edge: true, hint: *overflow}
    forbid: &no_autograd [sklearn, torch, jax, autograd]
    mistakes:
      summed: {code: 'score_gradient(Z, y) * len(y)', credit: 0.5, hint: *summed}
      likelihood: {code: '-score_gradient(Z, y)', credit: 0.5, hint: *likelihood}
      true_class_only:
        code: score_gradient(Z, y) * np.eye(Z.shape[1])[y]
        hint:
          en: The scores of the other classes affect the loss too, through the denominator.
          he: גם הציונים של המחלקות האחרות משפיעים על ההפסד, דרך המכנה.
      label_subtracted:
        code: (softmax(Z) - y[:, None]) / len(y)
        hint:
          en: A label is the number of a column, not a quantity to subtract.
          he: התגית היא מספר של עמודה, ולא ערך שמחסירים.
    solution:
      en: The loss of a sample is $\log\sum_k e^{z_k}-z_y$. Its derivative with respect to $z_c$ is $p(c\mid\boldsymbol{x})$, less 1 when $c=y$. The mean adds a factor $1/N$.
      he: ההפסד של דגימה הוא $\log\sum_k e^{z_k}-z_y$. הנגזרת שלו לפי $z_c$ היא $p(c\mid\boldsymbol{x})$, פחות 1 כאשר $c=y$. המיצוע מוסיף את הגורם $1/N$.

  logistic_gradient:
    section:
      en: |
        ### The linear model

        `X` has shape `(N, d)` and `Theta` has shape `(K, d)`. As before, `y` need not hold every class. Add no constant feature. The objective, with $\lambda\geq 0$ given as `lam`, is

        $$J(\Theta)=L+\lambda\sum_{c,j}\Theta_{cj}^2 .$$
      he: |
        ### המודל הלינארי

        המערך `X` הוא בגודל `(N, d)`, והמערך `Theta` בגודל `(K, d)`. גם כאן לא כל המחלקות חייבות להופיע ב־`y`. אל תוסיפו מאפיין קבוע. המקדם $\lambda\geq 0$ נתון ב־`lam`, ופונקציית המטרה היא

        $$J(\Theta)=L+\lambda\sum_{c,j}\Theta_{cj}^2 .$$
    points: 2
    prompt:
      en: Return $\nabla_\Theta J$, in shape `(K, d)`.
      he: החזירו את $\nabla_\Theta J$, במערך בגודל `(K, d)`.
    function: logistic_gradient(X, y, Theta, lam)
    inputs: {X: 'matrix(N, d)', y: 'labels(N, K)', Theta: 'array(K, d, low=-1, high=1)', lam: 0.1..0.9, N: 4..12, K: 3..5, d: 2..4}
    cases: [{lam: 0, edge: true}, {d: 1, edge: true}, *absent_class]
    forbid: *no_autograd
    mistakes:
      no_penalty:
        code: logistic_gradient(X, y, Theta, 0)
        hint: &no_penalty {en: The penalty has been left out., he: איבר הרגולריזציה הושמט.}
      half_penalty:
        code: logistic_gradient(X, y, Theta, lam / 2)
        credit: 0.5
        hint: {en: Differentiating a square gives a factor 2., he: בגזירה של ריבוע מתקבל גורם 2.}
      mean_twice:
        code: logistic_gradient(X, y, Theta, 0) / len(y) + 2 * lam * Theta
        credit: 0.5
        hint: {en: The gradient with respect to the scores already holds the $1/N$., he: הגרדיאנט לפי הציונים כבר כולל את הגורם $1/N$.}
    solution:
      en: The scores are $Z=X\Theta^\top$. If $G$ is the gradient with respect to $Z$, the chain rule gives $\nabla_\Theta J=G^\top X+2\lambda\Theta$.
      he: הציונים הם $Z=X\Theta^\top$. אם $G$ הוא הגרדיאנט לפי $Z$, מכלל השרשרת מתקבל $\nabla_\Theta J=G^\top X+2\lambda\Theta$.

  fit_logistic:
    points: 2
    prompt:
      en: Start from $\Theta=0$ and take exactly `steps` steps of gradient descent on $J$, each of size `eta` and on the whole sample. Return the last $\Theta$.
      he: התחילו מ־$\Theta=0$, ובצעו בדיוק `steps` צעדים של אלגוריתם הגרדיאנט על $J$, כל אחד בגודל `eta` ועל המדגם כולו. החזירו את $\Theta$ שהתקבלה בסוף.
    function: fit_logistic(X, y, K, lam, eta, steps)
    inputs: {X: 'matrix(N, d)', y: 'labels(N, K)', lam: 0.05..0.3, eta: 0.05..0.2, steps: 2..15, N: 4..12, K: 3..5, d: 2..4}
    cases:
      - {K: int(2), lam: 0, edge: true}
      - {K: int(4), y: [1, 0, 1], edge: true, hint: {en: Not every class appears in `y`. Use `K`., he: לא כל המחלקות מופיעות ב־`y`. השתמשו ב־`K`.}}
    forbid: *no_autograd
    mistakes:
      ascent:
        code: fit_logistic(X, y, K, lam, -eta, steps)
        hint: {en: We climb the likelihood but descend $J$. Step against its gradient., he: את הסבירות ממקסמים אבל את $J$ ממזערים. צעדו נגד כיוון הגרדיאנט.}
      one_short:
        code: fit_logistic(X, y, K, lam, eta, steps - 1)
        credit: 0.5
        hint: {en: It takes one step too few., he: מתבצע צעד אחד פחות מהנדרש.}
      no_penalty: {code: 'fit_logistic(X, y, K, 0, eta, steps)', hint: *no_penalty}
    solution:
      en: Subtract `eta` times the gradient, computed afresh in each step. $J$ is convex, so zero is as good a start as any.
      he: בכל צעד מחשבים מחדש את הגרדיאנט, ומחסירים אותו כפול `eta`. הפונקציה $J$ קמורה, ולכן אפס הוא נקודת התחלה טובה ככל נקודה אחרת.

  hyper_parameters:
    section: {en: '### Understanding', he: '### שאלות הבנה'}
    prompt:
      en: Which of these are hyper-parameters of logistic regression? Give all that apply.
      he: אילו מהבאים הם היפר־פרמטרים של רגרסיה לוגיסטית? רשמו את כל הנכונים.
    options:
      a: {en: The matrix $\Theta$., he: המטריצה $\Theta$.}
      b: {en: The form of the score functions $f_c$., he: הצורה של פונקציות הציון $f_c$.}
      c: {en: The weight $\lambda$ of the penalty., he: מקדם הרגולריזציה $\lambda$.}
      d: {en: The step size $\eta$., he: גודל הצעד $\eta$.}
    expect: [b, c, d]
    hint:
      en: A hyper-parameter is set before training starts. Which of these does training find?
      he: היפר־פרמטר נקבע לפני תחילת האימון. איזה מהגדלים שברשימה מוצאים במהלך האימון?
    mistakes:
      theta:
        answer: [a]
        hint: &theta
          en: Some summaries list $\Theta$ as a hyper-parameter, by mistake. Do you pass it to `fit_logistic`, or get it back?
          he: יש סיכומים שבהם $\Theta$ מופיעה בטעות כהיפר־פרמטר. האם אתם מעבירים אותה ל־`fit_logistic`, או מקבלים אותה ממנה?
      theta_and_scores: {answer: [a, b], hint: *theta}
      everything: {answer: [a, b, c, d], hint: *theta}
    solution:
      en: $\Theta$ is the **parameter**, which the optimisation finds. The other three are set beforehand, and compared on a validation set.
      he: המטריצה $\Theta$ היא **הפרמטר**, ואותה מוצאים באופטימיזציה. את שלושת האחרים קובעים מראש, ובוחרים בעזרת מדגם אימות.

  ring_scores:
    prompt:
      en: In the plane, class 0 fills the unit disc and class 1 is a ring around it. With $f_0=0$, which $f_1$ can separate them?
      he: במישור, מחלקה 0 ממלאת את עיגול היחידה ומחלקה 1 היא טבעת סביבו. אם $f_0=0$, איזו פונקציה $f_1$ יכולה להפריד ביניהן?
    options:
      a: {en: $\theta_1+\theta_2x_1+\theta_3x_2$, he: $\theta_1+\theta_2x_1+\theta_3x_2$}
      b: {en: $\theta_1x_1^2+\theta_2x_2^2$, he: $\theta_1x_1^2+\theta_2x_2^2$}
      c: {en: $\theta_1+\theta_2(x_1^2+x_2^2)$, he: $\theta_1+\theta_2(x_1^2+x_2^2)$}
      d: {en: $\theta_1+\theta_2(x_1+x_2)^2$, he: $\theta_1+\theta_2(x_1+x_2)^2$}
    expect: c
    mistakes:
      softmax_bends:
        answer: a
        hint: {en: 'Softmax is not linear but it keeps the order of the scores. Where are they equal?', he: 'הפונקציה softmax אינה לינארית אבל היא שומרת על סדר הציונים. היכן הם שווים?'}
      no_constant:
        answer: b
        hint: {en: 'Can this change its sign along a ray from the origin?', he: 'האם הביטוי הזה יכול להחליף סימן לאורך קרן שיוצאת מהראשית?'}
      strip:
        answer: d
        hint: {en: 'What happens along the line $x_2=-x_1$?', he: 'מה קורה לאורך הישר $x_2=-x_1$?'}
    solution:
      en: The boundary is where $f_1=f_0$. Only $\theta_1+\theta_2(x_1^2+x_2^2)=0$ can be a circle; the others give at most two straight lines.
      he: גבול ההחלטה הוא המקום שבו $f_1=f_0$. רק המשוואה $\theta_1+\theta_2(x_1^2+x_2^2)=0$ יכולה לתאר מעגל; האחרות נותנות לכל היותר שני ישרים.

  separable:
    prompt:
      en: In the linear model, suppose that some $\Theta$ gives every sample's true class a strictly highest score. What does gradient descent with small steps do when $\lambda=0$?
      he: נניח שבמודל הלינארי קיימת $\Theta$ שנותנת בכל דגימה למחלקה הנכונה ציון גבוה ממש מכל האחרים. כיצד יתנהג אלגוריתם הגרדיאנט, בצעדים קטנים, כאשר $\lambda=0$?
    options:
      a: {en: The loss tends to 0 and the weights grow without bound., he: ההפסד ישאף ל־0 והמשקלים יגדלו ללא חסם.}
      b: {en: It stops as soon as every sample is classified correctly., he: הוא ייעצר ברגע שכל הדגימות יסווגו נכון.}
      c: {en: It converges to a finite matrix with a loss of 0., he: הוא יתכנס למטריצה סופית שההפסד שלה 0.}
      d: {en: It may be caught in a poor local minimum., he: הוא עלול להיתקע במינימום מקומי גרוע.}
    expect: a
    mistakes:
      stops:
        answer: b
        hint: {en: 'Is the gradient zero when the true class has probability 0.9?', he: 'האם הגרדיאנט מתאפס כשההסתברות של המחלקה הנכונה היא 0.9?'}
      finite:
        answer: c
        hint: {en: 'Can finite scores give a probability of exactly 1?', he: 'האם ציונים סופיים יכולים לתת הסתברות של 1 בדיוק?'}
      local:
        answer: d
        hint: {en: The loss of the linear model is convex., he: ההפסד של המודל הלינארי הוא פונקציה קמורה.}
    solution:
      en: Doubling such a $\Theta$ always lowers the loss, which never reaches 0, so there is no MLE. Any $\lambda>0$ gives a finite MAP estimate.
      he: הכפלה של $\Theta$ כזו פי שניים תמיד מקטינה את ההפסד, והוא לעולם אינו מגיע ל־0, ולכן משערך הסבירות המרבית אינו קיים. לכל $\lambda>0$ מתקבל משערך MAP סופי.
