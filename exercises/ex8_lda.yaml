title: {en: Linear discriminant analysis, he: סיווג גנרטיבי בשיטת LDA}

theory:
  en: |
    A **generative** classifier learns how the data arise: a class $c$ is drawn with its **prior** probability $p_c$, and then
    $\boldsymbol{x}$ is drawn from that class's density. In **LDA** each class is normal, with a mean of its own and one
    covariance matrix that all the classes share:

    $$p(\boldsymbol{x}\mid c)=\frac{1}{\sqrt{(2\pi)^d\det\Sigma}}
    \exp\left(-\frac{1}{2}(\boldsymbol{x}-\boldsymbol{\mu}_c)^\top\Sigma^{-1}(\boldsymbol{x}-\boldsymbol{\mu}_c)\right)$$

    Maximum likelihood has a closed form here. If $N_c$ of the $N$ samples are in class $c$, then

    $$p_c=\frac{N_c}{N},\qquad\boldsymbol{\mu}_c=\frac{1}{N_c}\sum_{i:y_i=c}\boldsymbol{x}_i,\qquad
    \Sigma=\frac{1}{N}\sum_{i=1}^N(\boldsymbol{x}_i-\boldsymbol{\mu}_{y_i})(\boldsymbol{x}_i-\boldsymbol{\mu}_{y_i})^\top .$$

    The predictor picks the class with the largest **posterior**, which Bayes' rule gives:

    $$p(c\mid\boldsymbol{x})=\frac{p_c\,p(\boldsymbol{x}\mid c)}{\sum_k p_k\,p(\boldsymbol{x}\mid k)}$$
  he: |
    מסווג **גנרטיבי** לומד כיצד הנתונים נוצרים: תחילה מוגרלת מחלקה $c$, לפי **ההסתברות האפריורית** שלה $p_c$, ואחר כך מוגרל
    $\boldsymbol{x}$ מהפילוג של אותה מחלקה. בשיטת **LDA** כל מחלקה מתפלגת נורמלית, עם תוחלת משלה ועם מטריצת
    קווריאנס אחת שמשותפת לכל המחלקות:

    $$p(\boldsymbol{x}\mid c)=\frac{1}{\sqrt{(2\pi)^d\det\Sigma}}
    \exp\left(-\frac{1}{2}(\boldsymbol{x}-\boldsymbol{\mu}_c)^\top\Sigma^{-1}(\boldsymbol{x}-\boldsymbol{\mu}_c)\right)$$

    למשערכי הסבירות המרבית יש כאן ביטוי סגור. אם $N_c$ מתוך $N$ הדגימות שייכות למחלקה $c$, אז

    $$p_c=\frac{N_c}{N},\qquad\boldsymbol{\mu}_c=\frac{1}{N_c}\sum_{i:y_i=c}\boldsymbol{x}_i,\qquad
    \Sigma=\frac{1}{N}\sum_{i=1}^N(\boldsymbol{x}_i-\boldsymbol{\mu}_{y_i})(\boldsymbol{x}_i-\boldsymbol{\mu}_{y_i})^\top .$$

    החזאי בוחר במחלקה ש**ההסתברות האפוסטריורית** שלה היא הגבוהה ביותר. לפי כלל בייס,

    $$p(c\mid\boldsymbol{x})=\frac{p_c\,p(\boldsymbol{x}\mid c)}{\sum_k p_k\,p(\boldsymbol{x}\mid k)}$$

statement:
  en: |
    You will find out why this classifier is called linear, fit it to six points by hand, and then write it for any
    number of classes. Use the estimates above throughout, and natural logarithms.
  he: |
    בתרגיל זה תגלו מדוע המסווג הזה נקרא לינארי, תתאימו אותו ידנית לשש נקודות, ולבסוף תממשו אותו למספר כלשהו של
    מחלקות. השתמשו לאורך כל התרגיל במשערכים שלמעלה, ובלוגריתם הטבעי.

datasets:
  D:
    X: [[0, 0], [0, 1], [2, 1], [2, 2], [4, 1], [4, 3]]
    y: [0, 0, 0, 0, 1, 1]
    caption: {en: Six points of two classes, he: שש נקודות משתי מחלקות}

setup: |
  import numpy as np

  X = np.array([[0.0, 0], [0, 1], [2, 1], [2, 2], [4, 1], [4, 3]])
  y = np.array([0, 0, 0, 0, 1, 1])

figures:
  - caption: {en: The two classes of the sample., he: שתי המחלקות במדגם.}
    x_label: $x_1$
    y_label: $x_2$
    equal_axes: true
    series:
      - &class_0 {kind: points, x: 'D.X[D.y == 0, 0]', y: 'D.X[D.y == 0, 1]', label: $y=0$}
      - &class_1 {kind: points, x: 'D.X[D.y == 1, 0]', y: 'D.X[D.y == 1, 1]', label: $y=1$}

questions:
  direction:
    section:
      en: |
        ### Why it is linear

        With two classes, 0 and 1, the logarithm of the ratio of the posteriors takes the form

        $$\log\frac{p(1\mid\boldsymbol{x})}{p(0\mid\boldsymbol{x})}=\boldsymbol{w}^\top\boldsymbol{x}+b .$$

        Write formulas as text, in plain, numpy or LaTeX style, with the names `mu_0`, `mu_1`, `Sigma`, `p_0` and `p_1`.
      he: |
        ### מדוע המסווג לינארי

        כשיש שתי מחלקות, 0 ו־1, הלוגריתם של יחס ההסתברויות האפוסטריוריות הוא מהצורה

        $$\log\frac{p(1\mid\boldsymbol{x})}{p(0\mid\boldsymbol{x})}=\boldsymbol{w}^\top\boldsymbol{x}+b .$$

        כתבו את הנוסחאות כטקסט, בכתיב פשוט, בסגנון numpy או ב־LaTeX, בעזרת השמות `mu_0`, `mu_1`, `Sigma`, `p_0` ו־`p_1`.
    points: 2
    prompt:
      en: Find the vector $\boldsymbol{w}$.
      he: מצאו את הווקטור $\boldsymbol{w}$.
    symbols: &two_classes
      {Sigma: 'matrix(d, d) positive definite', mu_0: vector(d), mu_1: vector(d), p_0: 0..1, p_1: 0..1}
    formula: Sigma^-1 (mu_1 - mu_0)
    mistakes:
      no_covariance:
        answer: mu_1 - mu_0
        hint:
          en: The boundary is perpendicular to the line between the means when the classes are round. In general their shape matters.
          he: הגבול ניצב לקו שבין התוחלות כשהמחלקות עגולות. במקרה הכללי גם לצורה שלהן יש השפעה.
      no_inverse:
        answer: Sigma (mu_1 - mu_0)
        hint: &no_inverse
          en: Look at the exponent again. A direction in which the data vary a lot should count for less.
          he: הביטו שוב במעריך. כיוון שבו הפיזור גדול צריך להשפיע פחות.
      backwards:
        answer: Sigma^-1 (mu_0 - mu_1)
        credit: 0.5
        hint: &backwards
          en: Class 1 is in the numerator, so the expression should grow towards it.
          he: מחלקה 1 נמצאת במונה, ולכן הביטוי צריך לגדול כשמתקרבים אליה.
    solution:
      en: |
        The normalising factor and the term $\boldsymbol{x}^\top\Sigma^{-1}\boldsymbol{x}$ are the same in both classes, so they cancel.
        Each class is left with $\boldsymbol{\mu}_c^\top\Sigma^{-1}\boldsymbol{x}-\frac{1}{2}\boldsymbol{\mu}_c^\top\Sigma^{-1}\boldsymbol{\mu}_c+\log p_c$, and so

        $$\boldsymbol{w}=\Sigma^{-1}(\boldsymbol{\mu}_1-\boldsymbol{\mu}_0) .$$
      he: |
        גורם הנרמול והאיבר $\boldsymbol{x}^\top\Sigma^{-1}\boldsymbol{x}$ זהים בשתי המחלקות, ולכן הם מצטמצמים.
        מכל מחלקה נשאר הביטוי $\boldsymbol{\mu}_c^\top\Sigma^{-1}\boldsymbol{x}-\frac{1}{2}\boldsymbol{\mu}_c^\top\Sigma^{-1}\boldsymbol{\mu}_c+\log p_c$, ומכאן

        $$\boldsymbol{w}=\Sigma^{-1}(\boldsymbol{\mu}_1-\boldsymbol{\mu}_0) .$$

  offset:
    points: 2
    prompt:
      en: Find the number $b$. Write it without `w`, and keep both `p_0` and `p_1`, rather than replacing one by 1 minus the other.
      he: מצאו את הסקלר $b$. כתבו אותו בלי `w`, והשאירו בו גם את `p_0` וגם את `p_1`, בלי להביע את האחת בעזרת האחרת.
    symbols: *two_classes
    formula: log(p_1 / p_0) - 1/2 (mu_1 + mu_0)^T Sigma^-1 (mu_1 - mu_0)
    mistakes:
      no_priors:
        answer: -1/2 (mu_1 + mu_0)^T Sigma^-1 (mu_1 - mu_0)
        credit: 0.5
        hint: &no_priors
          en: This treats the classes as equally common. The posterior depends on the priors too.
          he: כך מניחים שכל המחלקות נפוצות באותה מידה. ההסתברות האפוסטריורית תלויה גם בהסתברויות האפריוריות.
      square_of_difference:
        answer: log(p_1 / p_0) - 1/2 (mu_1 - mu_0)^T Sigma^-1 (mu_1 - mu_0)
        hint:
          en: A difference of squares is not the square of the difference.
          he: הפרש של ריבועים אינו ריבוע ההפרש.
    solution:
      en: &offset |
        $$b=\log\frac{p_1}{p_0}-\frac{1}{2}\boldsymbol{\mu}_1^\top\Sigma^{-1}\boldsymbol{\mu}_1+\frac{1}{2}\boldsymbol{\mu}_0^\top\Sigma^{-1}\boldsymbol{\mu}_0
        =\log\frac{p_1}{p_0}-\boldsymbol{w}^\top\frac{\boldsymbol{\mu}_0+\boldsymbol{\mu}_1}{2}$$
      he: *offset

  class_means:
    section: {en: '### Six points, by hand', he: '### שש נקודות, בחישוב ידני'}
    prompt:
      en: Estimate the means from the sample. Give a $2\times 2$ matrix whose rows are $\boldsymbol{\mu}_0$ and $\boldsymbol{\mu}_1$.
      he: שערכו את התוחלות מתוך המדגם. רשמו מטריצה בגודל $2\times 2$ ששורותיה הן $\boldsymbol{\mu}_0$ ו־$\boldsymbol{\mu}_1$.
    expect: [[1, 1], [4, 2]]
    mistakes:
      divided_by_all:
        answer: [[2/3, 2/3], [4/3, 2/3]]
        hint: {en: Divide each sum by the size of its own class., he: חלקו כל סכום במספר הדגימות של אותה מחלקה.}
    solution:
      en: Average the four points of class 0, and the two of class 1. This gives $<<class_means>>$.
      he: ממצעים בנפרד את ארבע הנקודות של מחלקה 0 ואת שתי הנקודות של מחלקה 1. מתקבל $<<class_means>>$.

  shared_covariance:
    points: 2
    prompt:
      en: Estimate the shared covariance matrix $\Sigma$.
      he: שערכו את מטריצת הקווריאנס המשותפת $\Sigma$.
    expect: [[2/3, 1/3], [1/3, 2/3]]
    from: (D.X - np.array(class_means)[D.y.astype(int)]).T @ (D.X - np.array(class_means)[D.y.astype(int)]) / 6
    mistakes:
      overall_mean:
        code: np.cov(D.X.T, bias=True)
        hint: &overall_mean
          en: This is the spread around the overall mean, which includes the gaps between classes. Centre each sample on the mean of its own class.
          he: זהו הפיזור סביב הממוצע הכללי, והוא כולל גם את המרחק בין המחלקות. החסירו מכל דגימה את התוחלת של המחלקה שלה.
      unweighted:
        answer: [[1/2, 1/4], [1/4, 3/4]]
        hint: &unweighted
          en: A plain average of the classes' covariances gives a small class as much say as a large one. Every sample should count the same.
          he: בממוצע פשוט של מטריצות הקווריאנס, מחלקה קטנה משפיעה כמו מחלקה גדולה. לכל דגימה צריך להיות אותו משקל.
      unbiased:
        answer: [[1, 1/2], [1/2, 1]]
        credit: 0.5
        hint: &unbiased
          en: Some books divide by $N$ less the number of classes. Maximum likelihood divides by $N$.
          he: יש ספרים שמחלקים ב־$N$ פחות מספר המחלקות. במשערך הסבירות המרבית מחלקים ב־$N$.
    solution:
      en: |
        Subtract from each point the mean of its class, and put the results in the rows of $C$:

        $$C^\top=<<(D.X - class_means[D.y.astype(int)]).T>>,\qquad\Sigma=\frac{1}{6}C^\top C=<<shared_covariance>>$$
      he: |
        מחסירים מכל נקודה את התוחלת של המחלקה שלה, ומסדרים את ההפרשים בשורות המטריצה $C$:

        $$C^\top=<<(D.X - class_means[D.y.astype(int)]).T>>,\qquad\Sigma=\frac{1}{6}C^\top C=<<shared_covariance>>$$

  boundary:
    points: 2
    prompt:
      en: Compute $[w_1,w_2,b]$ for this sample, exactly as they are defined above, without rescaling.
      he: חשבו את $[w_1,w_2,b]$ עבור המדגם, בדיוק כפי שהוגדרו למעלה ובלי לכפול בקבוע.
    expect: [5, -1, -11.693147]
    from: |
      w = np.linalg.solve(shared_covariance, np.diff(class_means, axis=0)[0])
      [*w, np.log(2 / 4) - w @ np.mean(class_means, axis=0)]
    mistakes:
      no_priors: {answer: [5, -1, -11], credit: 0.5, hint: *no_priors}
      priors_swapped:
        answer: [5, -1, -10.306853]
        credit: 0.5
        hint:
          en: Class 1 is the rarer one, so the priors should count against it.
          he: מחלקה 1 היא הנדירה יותר, ולכן ההסתברויות האפריוריות צריכות לפעול לרעתה.
      backwards: {answer: [-5, 1, 11.693147], credit: 0.5, hint: *backwards}
    solution:
      en: &boundary |
        $$\boldsymbol{w}=<<np.linalg.inv(shared_covariance)>><<class_means[1] - class_means[0]>>=<<w>>,\qquad
        b=\log\frac{2}{4}-<<w @ class_means.mean(axis=0)>>\approx<<boundary[2], 3>>$$
      he: *boundary
    solution_figures:
      - caption:
          en: The boundary is not perpendicular to the dashed line between the means, and crosses it nearer to the rarer class.
          he: הגבול אינו ניצב לקו המקווקו שבין התוחלות, והוא חוצה אותו קרוב יותר למחלקה הנדירה.
        x_label: $x_1$
        y_label: $x_2$
        equal_axes: true
        code: t = np.array([-0.3, 3.3])
        series:
          - *class_0
          - *class_1
          - {x: '-(boundary[1] * t + boundary[2]) / boundary[0]', y: t}
          - {kind: dashed, x: 'class_means[:, 0]', y: 'class_means[:, 1]'}

  lda_estimates:
    section:
      en: |
        ### In numpy

        `X` has shape `(N, d)`, with a sample in each row, and `y` has shape `(N,)`. The labels may be any $K$ integers, such
        as −1, 2 and 5; list the classes by increasing label. $\Sigma$ is invertible, so add nothing to its diagonal.
        Do not change the arguments.
      he: |
        ### מימוש ב־numpy

        המערך `X` הוא בגודל `(N, d)`, דגימה בכל שורה, והמערך `y` בגודל `(N,)`. התגיות יכולות להיות $K$ מספרים שלמים כלשהם,
        ולא בהכרח עוקבים או חיוביים; סדרו את המחלקות לפי התגית, בסדר עולה. המטריצה $\Sigma$ הפיכה, ולכן אל תוסיפו דבר לאלכסון.
        אל תשנו את הארגומנטים.
    points: 3
    prompt:
      en: Return `(priors, means, Sigma)`, of shapes `(K,)`, `(K, d)` and `(d, d)`. A class may have just one sample.
      he: החזירו את השלשה `(priors, means, Sigma)`, בגדלים `(K,)`, `(K, d)` ו־`(d, d)`. ייתכן שבמחלקה יש דגימה אחת בלבד.
    function: lda_estimates(X, y)
    inputs:
      N: 7..25
      K: 2..4
      d: 2..3
      y: rng.choice(np.arange(-3, 9), K, replace=False)[labels(N, K)]
      X: matrix(N, d)
    where: min(np.unique(y, return_counts=True)[1]) > 1 and np.ptp(np.unique(y, return_counts=True)[1]) > 0
    cases:
      - {d: 1, y: 'np.array([1, 0, 1, 1, 0])', N: len(y), edge: true}
      - y: np.array([2, 2, 5, 2, 0, 0, 2])
        N: len(y)
        edge: true
        hint:
          en: Class 5 has one sample, on which `np.cov` goes wrong. Sum the centred samples' outer products yourself.
          he: במחלקה 5 יש דגימה אחת, ו־`np.cov` אינה מתאימה למקרה כזה. סכמו בעצמכם את המכפלות החיצוניות של ההפרשים מהתוחלת.
    forbid: [sklearn]
    mistakes:
      overall_mean: {code: '*lda_estimates(X, y)[:2], np.atleast_2d(np.cov(X.T, bias=True))', hint: *overall_mean}
      unweighted:
        code: |
          each = [lda_estimates(X[y == c], y[y == c])[2] for c in np.unique(y)]
          (*lda_estimates(X, y)[:2], np.mean(each, axis=0))
        hint: *unweighted
      unbiased:
        code: |
          priors, means, Sigma = lda_estimates(X, y)
          priors, means, Sigma * len(y) / (len(y) - len(priors))
        credit: 0.5
        hint: *unbiased
      one_less:
        code: |
          priors, means, Sigma = lda_estimates(X, y)
          priors, means, Sigma * len(y) / (len(y) - 1)
        credit: 0.5
        hint: &one_less
          en: By default `np.cov` divides by $N-1$. Maximum likelihood divides by $N$.
          he: כברירת מחדל, `np.cov` מחלקת ב־$N-1$. במשערך הסבירות המרבית מחלקים ב־$N$.
    solution:
      en: With `return_inverse=True`, `np.unique` gives the place of each sample's class. Then `X - means[index]` centres all the samples at once.
      he: עם `return_inverse=True`, הפונקציה `np.unique` מחזירה לכל דגימה את מיקום המחלקה שלה. הביטוי `X - means[index]` ממרכז אז את כל הדגימות בבת אחת.

  lda_posterior:
    points: 3
    prompt:
      en: |
        Return the posterior $p(c\mid\boldsymbol{x})$ of each class for each row of `X`, in shape `(N, K)`. It must be right
        even for a point so far away that all its densities round to 0.
      he: |
        החזירו את ההסתברות האפוסטריורית $p(c\mid\boldsymbol{x})$ של כל מחלקה עבור כל שורה של `X`, במערך בגודל `(N, K)`. התוצאה
        צריכה להיות נכונה גם בנקודה רחוקה מאוד, שבה כל הצפיפויות מתעגלות ל־0.
    function: lda_posterior(X, priors, means, Sigma)
    inputs:
      N: 3..9
      K: 2..4
      d: 2..3
      X: array(N, d, low=-2, high=2)
      priors: (1 + rng.multinomial(20 - K, rng.dirichlet(np.ones(K)))) / 20
      means: array(K, d, low=-1.5, high=1.5)
      Sigma: spd(d)
    where: np.ptp(priors) > 0.1
    cases:
      - {N: 1, d: 1, edge: true}
      - X: [[900, -700], [0, 1]]
        priors: [0.3, 0.7]
        means: [[1, 0], [-1, 1]]
        edge: true
        hint:
          en: The first point is far from both means. Work with logarithms, and subtract the largest in each row before `np.exp`.
          he: הנקודה הראשונה רחוקה משתי התוחלות. עבדו עם לוגריתמים, והחסירו את הגדול שבכל שורה לפני הקריאה ל־`np.exp`.
    forbid: [sklearn]
    mistakes:
      no_priors: {code: 'lda_posterior(X, np.ones(len(priors)), means, Sigma)', hint: *no_priors}
      no_inverse: {code: 'lda_posterior(X, priors, means, np.linalg.inv(Sigma))', hint: *no_inverse}
      no_half:
        code: lda_posterior(X, priors, means, Sigma / 2)
        hint: {en: 'The exponent has lost its factor $\frac{1}{2}$.', he: 'במעריך חסר הגורם $\frac{1}{2}$.'}
      prior_not_logged:
        code: lda_posterior(X, np.exp(priors), means, Sigma)
        hint:
          en: To the logarithm of a density, add the logarithm of the prior, not the prior itself.
          he: ללוגריתם של הצפיפות יש להוסיף את הלוגריתם של ההסתברות האפריורית, ולא את ההסתברות עצמה.
    solution:
      en: Compute the linear score of each class, as in the first question. Subtracting the largest in a row changes no ratio and keeps `exp` in range; then divide by the row's sum.
      he: מחשבים לכל מחלקה את הביטוי הלינארי מהסעיף הראשון. החסרת הערך הגדול בשורה אינה משנה את היחסים ומונעת גלישה ב־`exp`; לבסוף מחלקים בסכום השורה.

  LDA:
    points: 3
    prompt:
      en: |
        Write the classifier as a class, made by `LDA()`. Its `fit(X, y)` learns from a sample, and need not return anything. Its
        `predict(X)` takes shape `(M, d)` and returns the most probable **label** of each row, in shape `(M,)`. No ties are tested.
        It must be right even at a point so far away that all the densities round to 0.
      he: |
        ממשו את המסווג כמחלקת פייתון, שנוצרת בקריאה `LDA()`. המתודה `fit(X, y)` לומדת מהמדגם, ואינה חייבת להחזיר דבר. המתודה
        `predict(X)` מקבלת מערך בגודל `(M, d)` ומחזירה לכל שורה את **התגית** שההסתברות האפוסטריורית שלה היא הגבוהה ביותר, במערך בגודל `(M,)`. מקרי תיקו אינם נבדקים.
        התוצאה צריכה להיות נכונה גם בנקודה רחוקה מאוד, שבה כל הצפיפויות מתעגלות ל־0.
    methods: ['fit(X, y)', predict(X)]
    run: |
      model = LDA()
      model.fit(X, y)
      model.predict(T)
    inputs:
      K: 2..4
      d: 2..3
      M: 30..120
      index: rng.permutation(np.repeat(np.arange(K), rng.permutation([12, 3, 7, 2][:K])))
      N: len(index)
      y: rng.choice(np.arange(-3, 9), K, replace=False)[index]
      X: np.round(array(K, d, low=-1.5, high=1.5)[index] + rng.normal(size=(N, d)) @ spd(d), 2)
      # Points between samples are hard to call; those that are all but tied are left out.
      T: |
        (lambda T: T[np.diff(np.sort(lda_posterior(T, *lda_estimates(X, y))))[:, -1] > 0.01])(
            np.round(X[rng.integers(0, N, (M, 2))].mean(axis=1) + array(M, d, low=-1, high=1), 2))
    where: np.linalg.cond(lda_estimates(X, y)[2]) < 100 and len(set(lda_posterior(T, *lda_estimates(X, y)).argmax(axis=1))) > 1
    cases:
      - {X: [[0], [1], [2], [3], [4], [4], [6]], y: 'np.array([7, 7, 7, 7, 7, 3, 3])', T: [[1], [3.95], [4.07], [4.17]]}
      - {X: [[0, 0], [2, 1], [1, 3], [5, 4]], y: 'np.array([1, 1, 1, -1])', T: [[6, 3]], edge: true}
      - X: [[0], [1], [2], [4], [6]]
        y: np.array([7, 7, 7, 3, 3])
        T: [[-900], [900]]
        edge: true
        hint:
          en: At these points every density rounds to 0, so the classes seem to tie. Compare the logarithms instead.
          he: בנקודות האלה כל הצפיפויות מתעגלות ל־0, ולכן נראה שיש תיקו בין המחלקות. השוו את הלוגריתמים שלהן.
      - {T: '900 * array(20, d)', edge: true, hidden: true}
    forbid: [sklearn]
    mistakes:
      index_for_label:
        code: |
          class LDA(LDA):
              def predict(self, X):
                  return lda_posterior(X, *self.estimates).argmax(axis=1)
        credit: 0.5
        hint:
          en: '`argmax` gives the place of a class, not its label. Keep the labels in `fit`.'
          he: הפונקציה `argmax` מחזירה את מיקום המחלקה, ולא את התגית שלה. שמרו את התגיות ב־`fit`.
      no_priors:
        code: |
          class LDA(LDA):
              def predict(self, X):
                  return self.classes[lda_posterior(X, 1, *self.estimates[1:]).argmax(axis=1)]
        hint: *no_priors
      unbiased:
        code: |
          class LDA(LDA):
              def fit(self, X, y):
                  self.classes, (priors, means, Sigma) = np.unique(y), lda_estimates(X, y)
                  self.estimates = priors, means, Sigma * len(y) / (len(y) - len(priors))
        credit: 0.5
        hint: *unbiased
      one_less:
        code: |
          class LDA(LDA):
              def fit(self, X, y):
                  self.classes, (priors, means, Sigma) = np.unique(y), lda_estimates(X, y)
                  self.estimates = priors, means, Sigma * len(y) / (len(y) - 1)
        credit: 0.5
        hint: *one_less
      nearest_mean:
        code: |
          class LDA(LDA):
              def predict(self, X):
                  return self.classes[np.linalg.norm(X[:, None] - self.estimates[1], axis=2).argmin(axis=1)]
        hint:
          en: This picks the nearest mean. LDA also uses the covariance and the priors.
          he: כך נבחרת התוחלת הקרובה ביותר. בשיטת LDA מתחשבים גם בקווריאנס ובהסתברויות האפריוריות.
    solution:
      en: '`fit` keeps the estimates and the sorted labels. `predict` looks up the label at the place of the largest posterior.'
      he: המתודה `fit` שומרת את המשערכים ואת התגיות הממוינות. המתודה `predict` מחזירה את התגית שבמיקום של ההסתברות הגבוהה ביותר.

  prior_grows:
    section: {en: '### Understanding', he: '### שאלות הבנה'}
    prompt:
      en: There are two classes. Class 1 becomes more common, while the means and $\Sigma$ stay as they are. What happens to the boundary?
      he: נתונות שתי מחלקות. מחלקה 1 נעשית נפוצה יותר, ואילו התוחלות ו־$\Sigma$ אינן משתנות. מה קורה לגבול ההחלטה?
    options:
      a: {en: It stays where it is., he: הוא נשאר במקומו.}
      b: {en: It shifts in the direction of class 1., he: הוא זז במקביל לעצמו לכיוון מחלקה 1.}
      c: {en: It shifts in the direction of class 0., he: הוא זז במקביל לעצמו לכיוון מחלקה 0.}
      d: {en: It turns about the midpoint of the means., he: הוא מסתובב סביב נקודת האמצע שבין התוחלות.}
    expect: c
    mistakes:
      no_priors: {answer: a, hint: *no_priors}
      backwards:
        answer: b
        hint: {en: 'Should a class that becomes more common gain ground or lose it?', he: 'האם התחום של מחלקה שנעשית נפוצה יותר צריך לגדול או לקטון?'}
      turns:
        answer: d
        hint: {en: 'Which of $\boldsymbol{w}$ and $b$ depends on the priors?', he: 'מי מבין $\boldsymbol{w}$ ו־$b$ תלוי בהסתברויות האפריוריות?'}
    solution:
      en: Only $b$ depends on the priors, and it grows. The boundary keeps its direction, and the region of class 1 expands towards class 0.
      he: רק $b$ תלוי בהסתברויות האפריוריות, והוא גדל. כיוון הגבול נשמר, והתחום של מחלקה 1 מתרחב על חשבון מחלקה 0.

  lda_properties:
    prompt:
      en: Which of these can LDA handle well? Give all that apply.
      he: עם אילו מהמצבים הבאים LDA יכול להתמודד היטב? רשמו את כל הנכונים.
    options:
      a: {en: Each class is one cloud in a region of its own., he: כל מחלקה היא ענן אחד של נקודות באזור משלה.}
      b: {en: One class has a single sample and the others have many., he: במחלקה אחת יש דגימה יחידה ובאחרות יש דגימות רבות.}
      c: {en: One class is a ring centred on the other., he: מחלקה אחת היא טבעת שהאחרת נמצאת במרכזה.}
      d: {en: Two classes have the same mean and differ in spread., he: לשתי מחלקות יש אותה תוחלת והן נבדלות רק בפיזור.}
    expect: [a, b]
    hint:
      en: Ask whether a straight boundary can do the job, and which samples each estimate needs.
      he: שאלו אם גבול ישר יכול להספיק, ואילו דגימות דרושות לכל אחד מהמשערכים.
    mistakes:
      needs_many:
        answer: [a]
        hint: {en: 'Which samples go into $\Sigma$? What is left for a small class to supply?', he: 'מאילו דגימות משערכים את $\Sigma$? מה נשאר לשערך ממחלקה קטנה?'}
      same_mean:
        answer: [a, b, d]
        hint: {en: 'What is $\boldsymbol{w}$ when the means are equal?', he: 'מהו $\boldsymbol{w}$ כשהתוחלות שוות?'}
    solution:
      en: |
        Separate clouds are what the model assumes. A single sample gives a rough mean, and the covariance is borrowed from the other classes.
        In the last two cases the means coincide, so $\boldsymbol{w}=0$ and the prediction ignores $\boldsymbol{x}$.
      he: |
        עננים נפרדים הם בדיוק מה שהמודל מניח. דגימה יחידה מספיקה לשערוך גס של התוחלת, ואת הקווריאנס לומדים מהמחלקות האחרות.
        בשני המצבים האחרונים התוחלות מתלכדות, ולכן $\boldsymbol{w}=0$ והחיזוי אינו תלוי ב־$\boldsymbol{x}$.
