title: {en: Principal component analysis, he: ניתוח רכיבים ראשיים (PCA)}

theory:
  en: |
    **PCA** is a preprocessing step that describes each sample by $k$ numbers in place of $d$, and loses as little as it can. It starts
    from the sample's mean $\boldsymbol{\mu}$ and its **covariance matrix**,

    $$S=\frac{1}{N}\sum_{i=1}^N(\boldsymbol{x}_i-\boldsymbol{\mu})(\boldsymbol{x}_i-\boldsymbol{\mu})^\top .$$

    The **principal components** are unit eigenvectors of $S$, in order of falling eigenvalue. Each eigenvalue is the variance of the
    sample along its component. Put the first $k$ components in the rows of $U$. A point is then encoded and reconstructed by

    $$\boldsymbol{z}=U(\boldsymbol{x}-\boldsymbol{\mu}),\qquad\hat{\boldsymbol{x}}=U^\top\boldsymbol{z}+\boldsymbol{\mu} .$$

    No other $k$ orthonormal directions keep more of the sample's variance, or reconstruct it with a smaller squared error.
  he: |
    שיטת **PCA** היא עיבוד מקדים להורדת ממד: היא מתארת כל דגימה ב־$k$ מספרים במקום $d$, ומאבדת מעט מידע ככל האפשר. נקודת המוצא
    היא ממוצע המדגם $\boldsymbol{\mu}$ ו**מטריצת הקווריאנס** שלו,

    $$S=\frac{1}{N}\sum_{i=1}^N(\boldsymbol{x}_i-\boldsymbol{\mu})(\boldsymbol{x}_i-\boldsymbol{\mu})^\top .$$

    **הרכיבים הראשיים** הם הווקטורים העצמיים המנורמלים של $S$, בסדר יורד של הערכים העצמיים. כל ערך עצמי הוא שונות המדגם בכיוון
    הרכיב שלו. נסדר את $k$ הרכיבים הראשונים בשורות המטריצה $U$. הקידוד והשחזור של נקודה הם

    $$\boldsymbol{z}=U(\boldsymbol{x}-\boldsymbol{\mu}),\qquad\hat{\boldsymbol{x}}=U^\top\boldsymbol{z}+\boldsymbol{\mu} .$$

    אין $k$ כיוונים אורתונורמליים אחרים ששומרים על חלק גדול יותר מהשונות, או שמשחזרים את המדגם בשגיאה ריבועית קטנה יותר.

statement:
  en: |
    You will reduce four points from two dimensions to one by hand, and then write PCA for any sample. In the functions, `X` has shape
    `(N, d)` and is not centred. Assume that $1\leq k\leq d<N$ and that the eigenvalues of $S$ are distinct. A relative error of 0.1% is allowed in the functions' results. Do not change the inputs. You may use numpy's linear algebra, but not `sklearn.decomposition`.
  he: |
    בתרגיל זה תחשבו ידנית הורדת ממד למדגם קטן במישור, ואחר כך תממשו PCA למדגם כלשהו. בפונקציות, המערך `X` הוא בגודל
    `(N, d)` ואינו ממורכז. הניחו ש־$1\leq k\leq d<N$ ושהערכים העצמיים של $S$ שונים זה מזה. בתוצאות הפונקציות מותרת שגיאה יחסית של 0.1%. אל תשנו את הקלט. מותר להשתמש באלגברה הלינארית של numpy, אך לא ב־`sklearn.decomposition`.

datasets:
  D:
    X: [[7, 4], [-1, 0], [2, 4], [4, 0]]

figures:
  - caption:
      en: Another, synthetic sample, with its two components drawn from its mean, each two standard deviations long.
      he: מדגם אחר, סינתטי, ושני הרכיבים הראשיים שלו. כל רכיב משורטט מהממוצע, באורך של שתי סטיות תקן.
    x_label: $x_1$
    y_label: $x_2$
    equal_axes: true
    code: |
      cloud = np.random.default_rng(2).normal(size=(120, 2)) @ [[2, -0.6], [0.2, 0.6]] + [5, 3]
      middle, axes = cloud.mean(axis=0), pca(cloud, 2)
      ends = middle + 2 * (cloud @ axes.T).std(axis=0)[:, None] * axes * np.sign(axes[:, :1])
    series:
      - {kind: points, x: 'cloud[:, 0]', y: 'cloud[:, 1]'}
      - {x: '[middle[0], ends[0, 0]]', y: '[middle[1], ends[0, 1]]', label: {en: first component, he: הרכיב הראשון}}
      - {x: '[middle[0], ends[1, 0]]', y: '[middle[1], ends[1, 1]]', label: {en: second component, he: הרכיב השני}}

questions:
  lagrangian_gradient:
    section: {en: '### Why eigenvectors?', he: '### מדוע וקטורים עצמיים?'}
    points: 2
    prompt:
      en: |
        The variance along a unit vector $\boldsymbol{u}$ is $\boldsymbol{u}^\top S\boldsymbol{u}$. To maximise it under that constraint,
        find the gradient, with respect to $\boldsymbol{u}$, of $\boldsymbol{u}^\top S\boldsymbol{u}-\lambda(\boldsymbol{u}^\top\boldsymbol{u}-1)$. Write a
        formula in `S`, `u` and `lam`, as text.
      he: |
        השונות בכיוון וקטור יחידה $\boldsymbol{u}$ היא $\boldsymbol{u}^\top S\boldsymbol{u}$. כדי למקסם אותה תחת אילוץ האורך, חשבו את
        הגרדיאנט של $\boldsymbol{u}^\top S\boldsymbol{u}-\lambda(\boldsymbol{u}^\top\boldsymbol{u}-1)$ לפי $\boldsymbol{u}$. כתבו נוסחה
        בעזרת `S`, `u` ו־`lam`, כטקסט.
    symbols: {S: 'matrix(d, d) positive definite', u: vector(d), lam: real}
    gradient: {of: u^T S u - lam (u^T u - 1), wrt: u}
    mistakes:
      no_two:
        answer: S u - lam u
        credit: 0.5
        hint:
          en: A constant factor may be dropped once the gradient is set to zero, but not from the gradient itself.
          he: מותר לצמצם גורם קבוע לאחר שמשווים את הגרדיאנט לאפס, אבל לא להשמיט אותו מהגרדיאנט עצמו.
      no_constraint:
        answer: 2 S u
        hint: {en: 'The constraint''s term depends on $\boldsymbol{u}$ too.', he: 'גם איבר האילוץ תלוי ב־$\boldsymbol{u}$.'}
    solution:
      en: |
        $S$ is symmetric, so the gradient is $2S\boldsymbol{u}-2\lambda\boldsymbol{u}$. It vanishes exactly when $S\boldsymbol{u}=\lambda\boldsymbol{u}$, that is, at an eigenvector. There the
        variance is $\boldsymbol{u}^\top S\boldsymbol{u}=\lambda$, so the largest eigenvalue wins.
      he: |
        המטריצה $S$ סימטרית, ולכן הגרדיאנט הוא $2S\boldsymbol{u}-2\lambda\boldsymbol{u}$. הוא מתאפס בדיוק כאשר $S\boldsymbol{u}=\lambda\boldsymbol{u}$, כלומר בווקטור עצמי. שם השונות
        היא $\boldsymbol{u}^\top S\boldsymbol{u}=\lambda$, ולכן בוחרים בערך העצמי הגדול ביותר.

  covariance:
    section: {en: '### By hand', he: '### חישוב ידני'}
    prompt:
      en: Find $S$ for the sample in the table, as a list of two rows.
      he: חשבו את $S$ עבור המדגם שבטבלה, ורשמו אותה כרשימה של שתי שורות.
    expect: [[8.5, 3], [3, 4]]
    mistakes:
      unbiased:
        code: np.cov(D.X.T)
        credit: 0.5
        hint: {en: By default `np.cov` divides by $N-1$. Here we divide by $N$., he: 'כברירת מחדל, הפונקציה `np.cov` מחלקת ב־$N-1$. כאן מחלקים ב־$N$.'}
      not_centred:
        code: D.X.T @ D.X / 4
        hint: &centre
          en: Subtract the mean of each feature first. Otherwise you measure the distance from the origin, not the spread.
          he: החסירו תחילה את הממוצע של כל מאפיין. אחרת אתם מודדים את המרחק מהראשית, ולא את הפיזור.
      summed:
        answer: [[34, 12], [12, 16]]
        hint: {en: 'The covariance is a mean, so divide by $N$.', he: 'הקווריאנס הוא ממוצע, ולכן יש לחלק ב־$N$.'}
    solution:
      en: &covariance_solution |
        $$\boldsymbol{\mu}=<<mean>>,\qquad X_c=<<D.X - mean>>,\qquad S=\frac{1}{4}X_c^\top X_c=<<covariance>>$$
      he: *covariance_solution

  first_component:
    points: 2
    prompt:
      en: Find its first principal component. Of the two signs, choose the one that makes the first entry positive.
      he: מצאו את הרכיב הראשי הראשון של המדגם. מבין שני הסימנים האפשריים, בחרו בזה שבו האיבר הראשון חיובי.
    expect: 1/sqrt(5)·[2, 1]
    from: |
      u = np.linalg.eigh(covariance)[1][:, -1]
      u * np.sign(u[0])
    mistakes:
      not_unit:
        answer: [2, 1]
        credit: 0.5
        hint: {en: The direction is right. A component has length 1., he: הכיוון נכון. אורכו של רכיב ראשי הוא 1.}
      other_sign:
        answer: 1/sqrt(5)·[-2, -1]
        credit: 0.5
        hint: {en: 'This is the same component, but the question asks for the other sign.', he: 'זהו אותו רכיב, אבל בשאלה התבקשתם לבחור בסימן ההפוך.'}
      smallest:
        answer: 1/sqrt(5)·[1, -2]
        hint: &largest_first
          en: Start from the largest eigenvalue. `np.linalg.eigh` lists the smallest first.
          he: התחילו מהערך העצמי הגדול ביותר. הפונקציה `np.linalg.eigh` מחזירה את הקטן ביותר ראשון.
    solution:
      en: |
        The trace is $<<np.trace(covariance)>>$ and the determinant is $<<np.linalg.det(covariance)>>$, so the eigenvalues are
        $<<spectrum[0]>>$ and $<<spectrum[1]>>$. The larger gives $u_1=2u_2$, and with length 1,
        $\boldsymbol{u}=\frac{1}{\sqrt{5}}[2,1]^\top\approx<<first_component, 4, row=True>>$.
      he: |
        העקבה היא $<<np.trace(covariance)>>$ והדטרמיננטה $<<np.linalg.det(covariance)>>$, ולכן הערכים העצמיים הם
        $<<spectrum[0]>>$ ו־$<<spectrum[1]>>$. מהגדול שבהם נובע $u_1=2u_2$, ולאחר נרמול מתקבל
        $\boldsymbol{u}=\frac{1}{\sqrt{5}}[2,1]^\top\approx<<first_component, 4, row=True>>$.

  reconstruction:
    prompt:
      en: Encode the new point $[3,7]^\top$ with that one component, and reconstruct it. What is $\hat{\boldsymbol{x}}$? An error of 0.1% is allowed.
      he: קודדו את הנקודה החדשה $[3,7]^\top$ בעזרת הרכיב הזה בלבד, ושחזרו אותה. מהו $\hat{\boldsymbol{x}}$? מותרת שגיאה של 0.1%.
    expect: [5, 3]
    tolerance: 0.1%
    from: D.X.mean(axis=0) + first_component * (first_component @ ([3, 7] - D.X.mean(axis=0)))
    mistakes:
      mean_not_added:
        answer: [2, 1]
        hint: &add_mean
          en: The mean was subtracted in encoding, so it must be added back.
          he: הממוצע הוחסר בקידוד, ולכן יש להוסיף אותו בחזרה בשחזור.
      not_centred:
        answer: [5.2, 2.6]
        hint: &through_mean
          en: This projects on a subspace through the origin. It should pass through the sample's mean.
          he: זו הטלה על תת־מרחב שעובר בראשית. עליו לעבור דרך ממוצע המדגם.
    solution:
      en: The centred point is $<<[3, 7] - mean, row=True>>$, so $z=\sqrt{5}$ and $\hat{\boldsymbol{x}}=z\boldsymbol{u}+\boldsymbol{\mu}=<<reconstruction, row=True>>$.
      he: לאחר מרכוז הנקודה היא $<<[3, 7] - mean, row=True>>$, ולכן $z=\sqrt{5}$ ו־$\hat{\boldsymbol{x}}=z\boldsymbol{u}+\boldsymbol{\mu}=<<reconstruction, row=True>>$.

  lost_variance:
    prompt:
      en: With one component, what is the mean of $\lVert\boldsymbol{x}_i-\hat{\boldsymbol{x}}_i\rVert^2$ over the four samples? An error of 0.1% is allowed.
      he: כאשר משתמשים ברכיב אחד, מהו הממוצע של $\lVert\boldsymbol{x}_i-\hat{\boldsymbol{x}}_i\rVert^2$ על פני ארבע הדגימות? מותרת שגיאה של 0.1%.
    expect: 5/2
    tolerance: 0.1%
    from: np.linalg.eigvalsh(covariance)[0]
    mistakes:
      kept_or_summed:
        answer: 10
        hint:
          en: The error lies along the component that was dropped, and is averaged over the samples.
          he: השגיאה נמצאת בכיוון הרכיב שהושמט, ויש למצע אותה על פני הדגימות.
      per_entry:
        answer: 5/4
        hint: {en: 'Add up over the two coordinates, and average only over the samples.', he: 'סכמו על פני שתי הקואורדינטות, ומצעו רק על פני הדגימות.'}
    solution:
      en: What is lost is the projection on the second component, so the error is its eigenvalue, $<<lost_variance>>$. In general it is the sum of the dropped eigenvalues.
      he: מה שאובד הוא ההיטל על הרכיב השני, ולכן השגיאה שווה לערך העצמי שלו, $<<lost_variance>>$. במקרה הכללי זהו סכום הערכים העצמיים שהושמטו.

  pca:
    section: {en: '### Any sample', he: '### מדגם כלשהו'}
    points: 4
    prompt:
      en: |
        Return the first `k` principal components, as the rows of an array of shape `(k, d)`, in order of falling variance. Each row has
        length 1 and may have either sign. Do not rescale the features.
      he: |
        החזירו את `k` הרכיבים הראשיים הראשונים, כשורות של מערך בגודל `(k, d)`, בסדר יורד של השונות. אורך כל שורה הוא 1, והסימן שלה
        אינו משנה. אל תשנו את קנה המידה של המאפיינים.
    function: pca(X, k)
    forbid: &ready_made sklearn.decomposition
    inputs:
      X: &cloud (rng.normal(size=(N, d)) * 3 * 0.55 ** np.arange(d) @ np.linalg.qr(rng.normal(size=(d, d)))[0] + vector(d, -6, 6)).round(2)
      N: 6..30
      d: 3..5
      k: 2..d
    # Eigenvalues far apart, so that an iterative method settles too.
    where: &apart np.diff(np.log(np.linalg.eigvalsh(np.cov(X.T)))).min() > 0.6 and np.linalg.cond(np.cov(X.T)) < 1000
    cases:
      - {X: [[9, 2, 1], [1, 4, 2], [5, 7, 1], [13, 5, 3], [2, 1, 2]], k: 1, N: 5, d: 3}
      - {X: [[1, 9], [2, 3], [4, 5], [3, -1]], k: 2, N: 4, d: 2}
    compare: sign
    tolerance: 1e-3
    mistakes:
      not_centred: {code: 'np.linalg.svd(X)[2][:k]', hint: *centre}
      one_mean:
        code: np.linalg.svd(X - X.mean())[2][:k]
        hint:
          en: '`X.mean()` is one number. Each feature needs its own mean, with `axis=0`.'
          he: הביטוי `X.mean()` הוא מספר יחיד. לכל מאפיין דרוש ממוצע משלו, בעזרת `axis=0`.
      smallest: {code: 'pca(X, X.shape[1])[::-1][:k]', hint: *largest_first}
      rising: {code: 'pca(X, k)[::-1]', credit: 0.5, hint: *largest_first}
      rows_of_eigh:
        code: np.linalg.eigh(np.cov(X.T))[1][::-1][:k]
        hint: &columns
          en: '`np.linalg.eigh` returns the eigenvectors as columns, not as rows.'
          he: הפונקציה `np.linalg.eigh` מחזירה את הווקטורים העצמיים בעמודות, ולא בשורות.
      rows_after_sorting: {code: 'np.linalg.eigh(np.cov(X.T))[1][:, ::-1][:k]', hint: *columns}
      standardised:
        code: pca(X / X.std(axis=0), k)
        hint:
          en: Dividing each feature by its standard deviation changes the components. Only centre the sample.
          he: חלוקת כל מאפיין בסטיית התקן שלו משנה את הרכיבים. הסתפקו במרכוז המדגם.
    solution:
      en: |
        Centre the sample and take the eigenvectors of $S$, largest first. Or take the SVD of the centred sample, $X_c=A\Sigma V^\top$. Then
        $S=V\Sigma^2V^\top/N$, so the rows of $V^\top$ are the components, already in order.
      he: |
        ממרכזים את המדגם ולוקחים את הווקטורים העצמיים של $S$, בסדר יורד. לחלופין, מחשבים פירוק SVD של המדגם הממורכז, $X_c=A\Sigma V^\top$.
        אז $S=V\Sigma^2V^\top/N$, ולכן שורות $V^\top$ הן הרכיבים הראשיים, והן כבר ממוינות.

  reconstruct:
    points: 2
    prompt:
      en: |
        Fit PCA with `k` components to `X`. Then encode and reconstruct each row of `T`, which holds new points. Both `T` and the result
        have shape `(n, d)`.
      he: |
        התאימו ל־`X` מודל PCA בעל `k` רכיבים. אחר כך קודדו ושחזרו כל שורה של `T`, שמכיל נקודות חדשות. המערך `T` והתוצאה הם
        בגודל `(n, d)`.
    function: reconstruct(X, T, k)
    forbid: *ready_made
    inputs: {X: *cloud, T: 'array(n, d, low=-6, high=6)', N: 6..20, n: 2..7, d: 3..5, k: 1..d}
    where: *apart
    cases: [{X: [[9, 2, 1], [1, 4, 2], [5, 7, 1], [13, 5, 3], [2, 1, 2]], k: 2, N: 5, d: 3, n: 1, edge: true}]
    tolerance: 1e-3
    mistakes:
      mean_not_added: {code: 'reconstruct(X, T, k) - X.mean(axis=0)', hint: *add_mean}
      not_centred: {code: 'T @ pca(X, k).T @ pca(X, k)', hint: *through_mean}
      own_mean:
        code: (T - T.mean(axis=0)) @ pca(X, k).T @ pca(X, k) + T.mean(axis=0)
        hint:
          en: The mean is part of the fitted model. Take it from `X`, not from the new points.
          he: הממוצע הוא חלק מהמודל שהותאם. חשבו אותו מתוך `X`, ולא מהנקודות החדשות.
    solution:
      en: With points as rows, the codes are `(T - mean) @ U.T`. Multiply them by `U` and add the mean. The components' signs cancel.
      he: כשהנקודות הן שורות, הקידוד הוא `(T - mean) @ U.T`. מכפילים אותו ב־`U` ומוסיפים את הממוצע. סימני הרכיבים מצטמצמים.

  components_needed:
    points: 2
    prompt:
      en: Return the smallest $k$ whose components keep at least the given `share` of the total variance of `X`. The share is strictly between 0 and 1.
      he: החזירו את מספר הרכיבים הקטן ביותר שחלקם בשונות הכוללת של `X` הוא לפחות `share`. המספר `share` גדול מ־0 וקטן מ־1.
    function: components_needed(X, share)
    forbid: *ready_made
    inputs: {X: *cloud, share: 'choice(0.6, 0.8, 0.9, 0.95, 0.99)', N: 6..20, d: 3..5}
    where: np.abs(np.cumsum(np.linalg.eigvalsh(np.cov(X.T))[::-1]) / np.trace(np.cov(X.T)) - share).min() > 1e-4
    draws: {public: 4, hidden: 10}
    cases:
      - {X: &star [[9, 5, 5], [1, 5, 5], [5, 7, 5], [5, 3, 5], [5, 5, 6], [5, 5, 4]], share: 0.75}
      - {X: *star, share: 0.9}
      - {X: *star, share: 0.97}
    mistakes:
      index:
        code: components_needed(X, share) - 1
        hint: {en: 'An index is counted from 0, and a number of components from 1.', he: 'אינדקס מתחיל ב־0, ואילו מספר הרכיבים מתחיל ב־1.'}
      singular_values:
        code: |
          spread = np.linalg.svd(X - X.mean(axis=0), compute_uv=False)
          np.sum(np.cumsum(spread) < share * spread.sum()) + 1
        hint: {en: The variances are proportional to the squares of the singular values., he: השונויות פרופורציוניות לריבועי הערכים הסינגולריים.}
      not_centred:
        code: |
          spread = np.linalg.svd(X, compute_uv=False) ** 2
          np.sum(np.cumsum(spread) < share * spread.sum()) + 1
        hint: *centre
    solution:
      en: The total variance is the sum of all the eigenvalues. Add them up from the largest, until the sum reaches the given share of it.
      he: השונות הכוללת היא סכום כל הערכים העצמיים. צוברים אותם מהגדול לקטן, עד שהסכום מגיע לחלק המבוקש ממנה.

  before_classifying:
    prompt:
      en: We use PCA to reduce the dimension before training a classifier. Which statement is true?
      he: אנו משתמשים ב־PCA כדי להוריד את הממד לפני אימון מסווג. איזו טענה נכונה?
    options:
      a: {en: The first component is the direction that best separates the classes., he: הרכיב הראשון הוא הכיוון שמפריד בצורה הטובה ביותר בין המחלקות.}
      b: {en: Measuring one feature in millimetres and not in metres can change the components., he: מדידת אחד המאפיינים במילימטרים במקום במטרים עשויה לשנות את הרכיבים.}
      c: {en: The codes are the $k$ original features with the largest variance., he: הקידוד מורכב מ־$k$ המאפיינים המקוריים בעלי השונות הגדולה ביותר.}
      d: {en: The test set should be encoded with components of its own., he: את מדגם המבחן יש לקודד בעזרת רכיבים שחושבו ממנו עצמו.}
    expect: b
    mistakes:
      separates:
        answer: a
        hint: {en: 'Where do the labels enter the computation?', he: 'באיזה שלב של החישוב משתמשים בתגיות?'}
      selects:
        answer: c
        hint: {en: 'Is the component that you found by hand one of the axes?', he: 'האם הרכיב שמצאתם ידנית הוא אחד הצירים?'}
      refitted:
        answer: d
        hint: {en: 'The classifier learned what each coordinate of the code means. Would that meaning stay?', he: 'המסווג למד את המשמעות של כל קואורדינטה בקידוד. האם המשמעות הזו תישמר?'}
    solution:
      en: |
        The change of units multiplies that feature's variance by a million, and turns the first component towards it. So features in different
        units are normalised first. PCA never sees the labels, and may drop the very direction that separates the classes.
      he: |
        שינוי היחידות מגדיל את שונות המאפיין פי מיליון, ומטה אליו את הרכיב הראשון. לכן מנרמלים תחילה מאפיינים שנמדדו ביחידות שונות.
        שיטת PCA אינה משתמשת בתגיות כלל, והיא עלולה להשמיט דווקא את הכיוון שמפריד בין המחלקות.
