title: {en: Kernel density estimation, he: שערוך צפיפות בעזרת גרעין (KDE)}

theory:
  en: |
    A histogram jumps at edges that we chose arbitrarily. **Kernel density estimation** (KDE) has no edges: it sets a small bump on
    each sample, and averages the bumps. Their shape is a **kernel** $\phi$, itself a density, and their width is the
    **bandwidth** $h>0$. Both are hyper-parameters. In one dimension,

    $$\hat{p}(x)=\frac{1}{N}\sum_{i=1}^N\frac{1}{h}\,\phi\left(\frac{x-x_i}{h}\right) .$$

    The usual choice is the Gaussian kernel, for which $h$ is the standard deviation of a bump:

    $$\phi(u)=\frac{1}{\sqrt{2\pi}}\,e^{-u^2/2} .$$

    With one estimate for each class, Bayes' rule turns KDE into a generative classifier.
  he: |
    בהיסטוגרמה יש קפיצות בגבולות התאים, שבחרנו באופן שרירותי. ב**שערוך צפיפות בעזרת גרעין** (KDE) אין גבולות: מציבים גבעה קטנה סביב כל
    דגימה, וממצעים את הגבעות. את צורתן קובעת **פונקציית הגרעין** $\phi$, שהיא עצמה צפיפות, ואת רוחבן קובע **רוחב הגרעין**
    $h>0$. שניהם היפר־פרמטרים. בממד אחד המשערך הוא

    $$\hat{p}(x)=\frac{1}{N}\sum_{i=1}^N\frac{1}{h}\,\phi\left(\frac{x-x_i}{h}\right) .$$

    הבחירה הנפוצה היא הגרעין הגאוסי, שעבורו $h$ הוא סטיית התקן של כל גבעה:

    $$\phi(u)=\frac{1}{\sqrt{2\pi}}\,e^{-u^2/2} .$$

    אם בונים משערך נפרד לכל מחלקה, כלל בייס הופך את השיטה למסווג גנרטיבי.

statement:
  en: |
    You will build the estimate in one dimension and in many, choose its bandwidth, and classify with it. Do not change the inputs,
    and do not use scikit-learn or scipy's `gaussian_kde`.
  he: |
    בתרגיל זה תבנו את המשערך בממד אחד ובממדים רבים, תבחרו את רוחב הגרעין ותשתמשו במשערך לסיווג. אל תשנו את הקלט,
    ואל תשתמשו ב־scikit-learn או בפונקציה `gaussian_kde` של scipy.

datasets:
  D:
    x: [1, 2, 2.5, 6]

figures:
  - caption: {en: 'The sample, and its estimate with the Gaussian kernel at two bandwidths.', he: 'המדגם, והמשערך שלו עם גרעין גאוסי, עבור שני ערכים של $h$.'}
    x_label: $x$
    y_label: $\hat{p}(x)$
    code: t = np.linspace(-2, 9, 221)
    series:
      - {kind: points, x: D.x, y: 0 * D.x}
      - {x: t, y: 'kde(D.x, t, 0.25, gaussian)', label: $h=0.25$}
      - {kind: dashed, x: t, y: 'kde(D.x, t, 1.2, gaussian)', label: $h=1.2$}

questions:
  kernel_constant:
    section: {en: '### One dimension', he: '### ממד אחד'}
    prompt:
      en: Let $\phi(u)=c\,(1-u^2)$ for $\vert u\vert\leq1$, and 0 elsewhere. For which $c$ does $\hat{p}$ integrate to 1?
      he: נגדיר $\phi(u)=c\,(1-u^2)$ עבור $\vert u\vert\leq1$, ו־0 אחרת. עבור איזה $c$ האינטגרל של $\hat{p}$ שווה ל־1?
    expect: 3/4
    mistakes:
      integral:
        answer: 4/3
        hint: {en: That is the area under $1-u^2$. The constant must cancel it., he: זהו השטח שמתחת ל־$1-u^2$. הקבוע צריך לקזז אותו.}
      one_side:
        answer: 3/2
        hint: {en: The kernel extends to both sides of 0., he: הגרעין משתרע משני צידי האפס.}
      peak:
        answer: 1
        hint: {en: 'It is the area that must be 1, not the peak.', he: 'השטח הוא שצריך להיות 1, ולא גובה השיא.'}
    solution:
      en: Substituting $u=(x-x_i)/h$ shows that each bump has the area of $\phi$, which is $4c/3$. So $c=<<kernel_constant>>$.
      he: ההצבה $u=(x-x_i)/h$ מראה ששטח כל גבעה שווה לשטח שמתחת ל־$\phi$, שהוא $4c/3$. לכן $c=<<kernel_constant>>$.

  kde:
    points: 3
    prompt:
      en: |
        Return $\hat{p}$ at each point of `t`. The samples `x` have shape `(N,)`, and `t` and the result have shape `(n,)`. `kernel`
        is the function $\phi$; it takes a number or an array of any shape, and need not be symmetric.
      he: |
        החזירו את $\hat{p}$ בכל נקודה של `t`. מערך הדגימות `x` הוא בגודל `(N,)`, והמערך `t` והתוצאה בגודל `(n,)`. הארגומנט `kernel`
        הוא הפונקציה $\phi$; היא מקבלת מספר או מערך בגודל כלשהו, ואינה בהכרח סימטרית.
    function: kde(x, t, h, kernel)
    forbid: &ready_made [sklearn, scipy.stats.gaussian_kde, statsmodels]
    inputs: {x: vector(N), t: vector(n), h: 0.3..2.5, shift: 'choice(0.0, 0.5)', N: 3..20, n: 2..8}
    cases: [{x: [0, 1], t: [0, 3], h: 2, shift: 0}, {shift: 0}, {shift: -1}, {N: 1, edge: true}, {n: 1, edge: true}]
    run: 'kde(x, t, h, lambda u: np.exp(-np.abs(u - shift)) / 2)'
    mistakes:
      no_bandwidth:
        code: kde(x, t, h, kernel) * h
        hint: &stretched
          en: Stretching a bump by $h$ multiplies its area by $h$. Divide by it, so that the integral stays 1.
          he: מתיחת גבעה פי $h$ מגדילה את שטחה פי $h$. חלקו בו, כדי שהאינטגרל יישאר 1.
      summed:
        code: kde(x, t, h, kernel) * len(x)
        hint: &average
          en: Each bump has area 1, so average the bumps over the $N$ samples.
          he: שטח כל גבעה הוא 1, ולכן יש למצע את הגבעות על פני $N$ הדגימות.
      on_the_grid:
        code: kde(x, t, h, kernel) / kde(x, t, h, kernel).sum()
        hint:
          en: A density integrates to 1 over the whole line. Its values at the given points need not add up to 1.
          he: האינטגרל של צפיפות על כל הישר הוא 1. סכום ערכיה בנקודות הנתונות אינו חייב להיות 1.
      mirrored:
        code: kde(-x, -t, h, kernel)
        credit: 0.5
        hint:
          en: This is right only for a symmetric kernel. Subtract the sample from the point, not the reverse.
          he: התוצאה נכונה רק לגרעין סימטרי. החסירו את הדגימה מהנקודה, ולא להפך.
    solution:
      en: The array `t[:, None] - x` holds every point against every sample. Divide by $h$, apply the kernel, average each row, and divide by $h$ again.
      he: המערך `t[:, None] - x` מכיל את ההפרש בין כל נקודה לכל דגימה. מחלקים ב־$h$, מפעילים את הגרעין, ממצעים כל שורה ומחלקים שוב ב־$h$.

  by_hand:
    points: 2
    prompt:
      en: |
        Take the sample above, $h=2$, and the triangular kernel $\phi(u)=\max(0,1-\vert u\vert)$. Find $\hat{p}(2)$ and $\hat{p}(4.5)$ by
        hand, as a list.
      he: |
        קחו את המדגם שלמעלה, את הרוחב $h=2$ ואת הגרעין המשולש $\phi(u)=\max(0,1-\vert u\vert)$. חשבו ידנית את $\hat{p}(2)$ ואת
        $\hat{p}(4.5)$, ורשמו אותם ברשימה.
    expect: 1/32·[9, 1]
    each_entry: true
    from: 'kde(D.x, np.array([2, 4.5]), 2.0, lambda u: np.maximum(0, 1 - np.abs(u)))'
    mistakes:
      no_bandwidth: {answer: '1/16·[9, 1]', hint: *stretched}
      summed: {answer: '1/8·[9, 1]', hint: *average}
    solution:
      en: |
        The four values of $\phi$ are $<<triangle((2 - D.x) / 2), row=True>>$ at $x=2$, and $<<triangle((4.5 - D.x) / 2), row=True>>$ at
        $x=4.5$. Add them up and divide by $Nh=8$, to get $<<by_hand[0]>>$ and $<<by_hand[1]>>$.
      he: |
        ארבעת ערכי $\phi$ הם $<<triangle((2 - D.x) / 2), row=True>>$ בנקודה $x=2$, ו־$<<triangle((4.5 - D.x) / 2), row=True>>$ בנקודה
        $x=4.5$. סוכמים אותם ומחלקים ב־$Nh=8$, ומקבלים $<<by_hand[0]>>$ ו־$<<by_hand[1]>>$.

  leave_one_out:
    section: {en: '### Choosing the bandwidth', he: '### בחירת רוחב הגרעין'}
    points: 3
    prompt:
      en: |
        Score a bandwidth on samples that the estimate was not built from. For each $i$, build the estimate with the Gaussian kernel from the other
        $N-1$ samples, and take the natural logarithm of its value at $x_i$. Return the mean of these logarithms. `x` has shape
        `(N,)` with $N\geq2$, and may hold equal values.
      he: |
        העריכו רוחב גרעין על דגימות שלא שימשו לבניית המשערך. לכל $i$, בנו את המשערך עם הגרעין הגאוסי מ־$N-1$ הדגימות האחרות, וחשבו
        את הלוגריתם הטבעי של ערכו ב־$x_i$. החזירו את ממוצע הלוגריתמים. המערך `x` הוא בגודל `(N,)`, כאשר $N\geq2$, וייתכנו בו ערכים שווים.
    function: leave_one_out(x, h)
    forbid: *ready_made
    inputs: {x: 'vector(N, -2, 2)', h: 0.6..2.5, N: 3..15}
    where: len(set(x)) == N and np.diff(np.sort(x)).max() < 2.5 * h
    cases:
      - {x: [0, 1], h: 0.5, edge: true}
      - x: [1, 1, 2, 3]
        h: 0.8
        edge: true
        hint: {en: 'Leave out one sample by its index, not all those with its value.', he: 'השמיטו דגימה אחת לפי האינדקס שלה, ולא את כל הדגימות ששוות לה.'}
    mistakes:
      not_left_out:
        code: np.log(kde(x, x, h, gaussian)).mean()
        hint: {en: Each sample still sits on its own bump. Leave it out., he: הגבעה של כל דגימה עדיין נכללת בשערוך הצפיפות בנקודה שלה. השמיטו אותה.}
      divided_by_all:
        code: leave_one_out(x, h) + np.log(1 - 1 / len(x))
        hint: {en: Each estimate is an average of $N-1$ bumps., he: כל משערך הוא ממוצע של $N-1$ גבעות.}
      no_constant:
        code: leave_one_out(x, h) + np.log(2 * np.pi) / 2
        hint: {en: The Gaussian kernel has a constant that makes its area 1., he: 'בגרעין הגאוסי יש קבוע נרמול, שבזכותו השטח הוא 1.'}
    solution:
      en: Call `kde` on `np.delete(x, i)` for each $i$. The bandwidth with the highest score is the one to use.
      he: לכל $i$ מפעילים את `kde` על `np.delete(x, i)`. בוחרים את הרוחב שקיבל את הציון הגבוה ביותר.
    solution_figures:
      - caption: {en: 'The mean log-density of the sample, with and without leaving out.', he: 'ממוצע לוג הצפיפות על המדגם, עם השמטה ובלעדיה.'}
        x_label: $h$
        y_range: [-5, 0]
        code: widths = np.linspace(0.15, 6, 60)
        series:
          - {x: widths, y: '[leave_one_out(D.x, h) for h in widths]', label: {en: left out, he: עם השמטה}}
          - {kind: dashed, x: widths, y: '[np.log(kde(D.x, D.x, h, gaussian)).mean() for h in widths]', label: {en: not left out, he: בלי השמטה}}

  without_leaving_out:
    prompt:
      en: Suppose that we maximised the same score over $h$ without leaving any sample out. What would we get?
      he: נניח שהיינו ממקסמים את אותו ציון לפי $h$, בלי להשמיט אף דגימה. מה היה מתקבל?
    options:
      a: {en: The score grows without bound as $h\to0$., he: הציון גדל ללא חסם כאשר $h\to0$.}
      b: {en: The score is highest as $h\to\infty$., he: הציון הגבוה ביותר מתקבל כאשר $h\to\infty$.}
      c: {en: The best $h$ is the sample's standard deviation., he: הרוחב הטוב ביותר הוא סטיית התקן של המדגם.}
      d: {en: 'The score is the same for every $h$, since the integral is always 1.', he: 'הציון זהה לכל $h$, משום שהאינטגרל הוא תמיד 1.'}
    expect: a
    mistakes:
      wide:
        answer: b
        hint: {en: Very wide bumps are very low everywhere., he: גבעות רחבות מאוד הן נמוכות מאוד בכל מקום.}
      deviation:
        answer: c
        hint: {en: That is the answer for one Gaussian at the mean. Here each sample has its own., he: זו התשובה עבור גאוסיאן יחיד סביב הממוצע. כאן לכל דגימה יש גאוסיאן משלה.}
      constant:
        answer: d
        hint: {en: 'The area is fixed, but the score looks only at the heights above the samples.', he: 'השטח קבוע, אבל הציון תלוי רק בגבהים שמעל הדגימות.'}
    solution:
      en: |
        A sample's own bump gives $\hat{p}(x_i)\geq\phi(0)/(Nh)$, which is unbounded as $h\to0$. The estimate becomes $N$ spikes, the
        extreme of overfitting. This is why $h$ is chosen on held-out samples.
      he: |
        הגבעה של הדגימה עצמה מבטיחה $\hat{p}(x_i)\geq\phi(0)/(Nh)$, ביטוי שאינו חסום כאשר $h\to0$. המשערך הופך ל־$N$ חודים, וזו
        התאמת יתר קיצונית. לכן בוחרים את $h$ בעזרת דגימות שלא שימשו לבניית המשערך.

  normaliser:
    section: {en: '### Many dimensions', he: '### ממדים רבים'}
    prompt:
      en: |
        In $d$ dimensions the Gaussian bump is $c\,\exp\left(-\lVert\boldsymbol{x}-\boldsymbol{x}_i\rVert^2/(2h^2)\right)$. Which $c$ makes
        the integral of one bump 1? Write a formula in `h` and `d`, as text.
      he: |
        בממד $d$ הגבעה הגאוסית היא $c\,\exp\left(-\lVert\boldsymbol{x}-\boldsymbol{x}_i\rVert^2/(2h^2)\right)$. עבור איזה $c$ האינטגרל של
        גבעה אחת הוא 1? כתבו נוסחה בעזרת `h` ו־`d`, כטקסט.
    symbols: {h: positive, d: integer 1..9}
    formula: (2 pi h^2)^(-d/2)
    mistakes:
      one_dimension:
        answer: 1 / (sqrt(2 pi) h)
        hint: &each_coordinate
          en: The bump is a product of $d$ one-dimensional bumps, and each brings its whole constant, with its $h$.
          he: הגבעה היא מכפלה של $d$ גבעות חד־ממדיות, וכל אחת מהן תורמת את כל קבוע הנרמול שלה, כולל $h$.
      one_bandwidth: {answer: (2 pi)^(-d/2) / h, hint: *each_coordinate}
    solution:
      en: The exponential is a product over the coordinates, and each integrates to $\sqrt{2\pi}\,h$. So $c=(2\pi h^2)^{-d/2}$.
      he: האקספוננט מתפרק למכפלה על פני הקואורדינטות, והאינטגרל של כל גורם הוא $\sqrt{2\pi}\,h$. לכן $c=(2\pi h^2)^{-d/2}$.

  gaussian_density:
    points: 2
    prompt:
      en: |
        Return the average of these bumps at each row of `T`. The samples `X` have shape `(N, d)`, `T` has shape `(n, d)`, and the
        result has shape `(n,)`.
      he: |
        החזירו את ממוצע הגבעות האלה בכל שורה של `T`. מערך הדגימות `X` הוא בגודל `(N, d)`, המערך `T` בגודל `(n, d)`, והתוצאה
        בגודל `(n,)`.
    function: gaussian_density(X, T, h)
    forbid: *ready_made
    inputs: {X: 'array(N, d, low=-1.5, high=1.5)', T: 'array(n, d, low=-1.5, high=1.5)', h: 0.5..1.8, N: 3..15, n: 2..6, d: 2..4}
    cases: [{d: 1, edge: true}, {N: 1, edge: true}, {T: X.copy(), N: 40, d: 8, edge: true, hidden: true}]
    mistakes:
      one_dimension: {code: 'gaussian_density(X, T, h) * (np.sqrt(2 * np.pi) * h) ** (X.shape[1] - 1)', hint: *each_coordinate}
      one_bandwidth: {code: 'gaussian_density(X, T, h) * h ** (X.shape[1] - 1)', hint: *each_coordinate}
      separate_features:
        code: np.prod([kde(x, t, h, gaussian) for x, t in zip(X.T, T.T)], axis=0)
        hint:
          en: A product of one estimate for each feature assumes that they are independent. Multiply within each bump, and then average.
          he: מכפלה של משערך נפרד לכל מאפיין מניחה שהמאפיינים בלתי תלויים. הכפילו בתוך כל גבעה, ורק אחר כך מצעו.
    solution:
      en: Apply the one-dimensional bump to all the differences, in shape `(n, N, d)`. Multiply over the features and average over the samples.
      he: מפעילים את הגבעה החד־ממדית על כל ההפרשים, במערך בגודל `(n, N, d)`. מכפילים על פני המאפיינים וממצעים על פני הדגימות.

  kde_classify:
    points: 2
    prompt:
      en: |
        The labels `y`, of shape `(N,)`, are any integers. Estimate each class's density as above, and its probability by its share of
        the sample. Return the most probable label for each row of `T`, in shape `(n,)`. There are no ties.
        It must be right even at a point so far away that all the densities round to 0.
      he: |
        התגיות במערך `y`, שגודלו `(N,)`, הן מספרים שלמים כלשהם. שערכו את הצפיפות של כל מחלקה כמו בסעיף הקודם, ואת ההסתברות שלה לפי
        שכיחותה היחסית במדגם. החזירו לכל שורה של `T` את התגית שהסתברותה המותנית היא הגבוהה ביותר, במערך בגודל `(n,)`. לא יהיו מקרי תיקו.
        התוצאה צריכה להיות נכונה גם בנקודה רחוקה מאוד, שבה כל הצפיפויות מתעגלות ל־0.
    function: kde_classify(X, y, T, h)
    forbid: *ready_made
    inputs:
      X: array(N, d, low=-2, high=2)
      y: rng.choice(np.arange(-2, 8), K, replace=False)[labels(N, K)]
      T: array(n, d, low=-2, high=2)
      h: 0.4..1.0
      K: 2..4
      N: 7..30
      n: 4..30
      d: 2..3
    where: np.diff(np.sort([np.log(gaussian_density(X[y == c], T, h) * np.sum(y == c)) for c in set(y)], axis=0)[-2:], axis=0).min() > 1e-3
    cases:
      - {X: [[0], [2], [2.2], [2.4], [2.6]], y: 'np.array([5, 3, 3, 3, 3])', T: [[0], [0.9], [2]], h: 1, N: 5, n: 3, d: 1, K: 2}
      - X: [[0], [1], [3], [4]]
        y: np.array([5, 5, 3, 3])
        T: [[-90], [90]]
        h: 0.5
        edge: true
        hint:
          en: At these points every density rounds to 0, so the classes seem to tie. Compare the logarithms instead.
          he: בנקודות האלה כל הצפיפויות מתעגלות ל־0, ולכן נראה שיש תיקו בין המחלקות. השוו את הלוגריתמים שלהן.
      - {T: '90 * array(20, d)', edge: true, hidden: true}
    mistakes:
      no_priors:
        code: np.unique(y)[np.argmax([gaussian_density(X[y == c], T, h) for c in np.unique(y)], axis=0)]
        hint:
          en: The classes are not equally common. Multiply each density by its class's share.
          he: המחלקות אינן שכיחות באותה מידה. הכפילו כל צפיפות בחלק היחסי של המחלקה שלה.
      place_not_label:
        code: np.searchsorted(np.unique(y), kde_classify(X, y, T, h))
        hint:
          en: '`argmax` gives a place in the list of classes. Return the label that stands there.'
          he: הפונקציה `argmax` מחזירה מיקום ברשימת המחלקות. החזירו את התגית שנמצאת במיקום הזה.
    solution:
      en: Maximise $\hat{p}(\boldsymbol{x}\mid y)\,\hat{p}(y)$. The classes' sizes cancel, so this is a vote of all the samples, weighted by nearness. Subtracting each point's least squared distance changes no winner, and keeps the votes from rounding to 0.
      he: ממקסמים את $\hat{p}(\boldsymbol{x}\mid y)\,\hat{p}(y)$. גודלי המחלקות מצטמצמים, ולכן זו הצבעה של כל הדגימות, שמשוקללת לפי קרבתן. החסרת ריבוע המרחק הקטן ביותר של כל נקודה אינה משנה את תוצאת ההצבעה, ומונעת מהקולות להתעגל ל־0.

  suits_kde:
    prompt:
      en: We know nothing of the density's shape. In which case is KDE likely to estimate it best?
      he: איננו יודעים דבר על צורת הצפיפות. באיזה מקרה צפוי KDE לשערך אותה בצורה הטובה ביותר?
    options:
      a: {en: 20 samples of 2 features., he: מדגם של 20 דגימות עם 2 מאפיינים.}
      b: {en: '500,000 samples of 100 features.', he: 'מדגם של 500,000 דגימות עם 100 מאפיינים.'}
      c: {en: '10,000 samples of 2 features.', he: 'מדגם של 10,000 דגימות עם 2 מאפיינים.'}
      d: {en: 100 samples of 100 features., he: מדגם של 100 דגימות עם 100 מאפיינים.}
    expect: c
    mistakes:
      few_samples:
        answer: a
        hint: {en: 'With no model of the shape, all that we know comes from nearby samples.', he: 'כשאין מודל לצורת הצפיפות, כל המידע מגיע מדגימות קרובות.'}
      same_ratio:
        answer: b
        hint: &exponential
          en: Split each axis only in two. How many regions are there, and how many samples for each?
          he: חלקו כל ציר לשני חלקים בלבד. כמה אזורים מתקבלים, וכמה דגימות יש לכל אזור?
      both: {answer: d, hint: *exponential}
    solution:
      en: |
        Few dimensions and many samples. The estimate is local, and the number of samples that it takes to fill every neighbourhood
        grows exponentially with $d$. Half a million is nothing beside $2^{100}$.
      he: |
        ממד נמוך ודגימות רבות. המשערך מקומי, ומספר הדגימות שנדרש כדי למלא כל סביבה גדל מעריכית עם $d$. חצי מיליון הוא מספר זניח
        לעומת $2^{100}$.
