title: {en: Normalising and cross-validation, he: נרמול ואימות צולב}

theory:
  en: |
    Parameters are fitted on the **training set**. **Hyper-parameters**, such as the weight of a penalty, are chosen by the error
    on a **validation set**, and the **test set** is kept to judge the final model. When data is scarce, **$K$-fold
    cross-validation** splits the sample into $K$ folds. Each fold in turn is the validation set of a model trained on the others,
    and the $K$ errors are averaged.

    Many methods work best when the features have one scale, so we **normalise** each feature $j$:

    $$z_j=\frac{x_j-\mu_j}{\sigma_j},\qquad\mu_j=\frac{1}{N}\sum_{i=1}^N X_{ij},\qquad\sigma_j^2=\frac{1}{N}\sum_{i=1}^N(X_{ij}-\mu_j)^2 .$$

    These numbers are part of the model, so they come from the $N$ training samples alone. If held-out samples affect any part of
    the training, information **leaks**, and their error no longer reflects the error on new data.
  he: |
    את הפרמטרים מתאימים על **מדגם האימון**. **היפר־פרמטרים**, כמו מקדם הרגולריזציה, בוחרים לפי השגיאה על **מדגם האימות**
    (validation), ואת **מדגם המבחן** שומרים להערכת המודל הסופי. כשהנתונים מעטים משתמשים ב**אימות צולב** (cross-validation):
    מחלקים את המדגם ל־$K$ קבוצות, כל קבוצה בתורה משמשת לאימות של מודל שאומן על האחרות, וממצעים את $K$ השגיאות.

    שיטות רבות פועלות טוב יותר כשלכל המאפיינים אותו קנה מידה, ולכן **מנרמלים** כל מאפיין $j$:

    $$z_j=\frac{x_j-\mu_j}{\sigma_j},\qquad\mu_j=\frac{1}{N}\sum_{i=1}^N X_{ij},\qquad\sigma_j^2=\frac{1}{N}\sum_{i=1}^N(X_{ij}-\mu_j)^2 .$$

    הגדלים האלה הם חלק מהמודל, ולכן מחשבים אותם מ־$N$ דגימות האימון בלבד. אם דגימות האימות או המבחן משפיעות על שלב כלשהו
    באימון, נוצרת **זליגת מידע**, והשגיאה עליהן כבר אינה מעידה על נתונים חדשים.

statement:
  en: |
    You will build the whole procedure for choosing a hyper-parameter, with no leak at any stage.
  he: |
    בתרגיל זה תבנו את התהליך המלא של בחירת היפר־פרמטר, בלי זליגת מידע באף שלב.

datasets:
  D:
    x: [3, 9, 1, 3]
    y: [2, 8, 1, 5]
    caption: {en: The training set, he: מדגם האימון}

figures:
  - caption:
      en: Polynomials fitted to ten synthetic samples. The training error alone cannot tell when to stop.
      he: פולינומים שהותאמו לעשר דגימות סינתטיות. שגיאת האימון לבדה אינה מגלה מתי לעצור.
    x_label: {en: degree, he: מעלת הפולינום}
    y_label: {en: mean squared error, he: שגיאה ריבועית ממוצעת}
    code: |
      rng = np.random.default_rng(4)
      u = np.append(np.linspace(-1, 1, 10), rng.uniform(-1, 1, 200))
      v, degrees = np.sin(2.5 * u) + 0.35 * rng.normal(size=210), np.arange(10)
      errors = np.array([(np.polyval(np.polyfit(u[:10], v[:10], m), u) - v) ** 2 for m in degrees])
    series:
      - {kind: dashed, x: degrees, y: 'errors[:, :10].mean(axis=1)', label: {en: training, he: אימון}}
      - {x: degrees, y: 'errors[:, 10:].mean(axis=1)', label: {en: validation, he: אימות}}

questions:
  z_test:
    section: {en: '### Normalising', he: '### נרמול'}
    prompt:
      en: The test set has the inputs $10$, $1$ and $5.5$. Normalise them by hand, in this order, for a model that was trained on the table.
      he: הקלטים במדגם המבחן הם $10$, $1$ ו־$5.5$. נרמלו אותם ידנית, לפי הסדר הזה, עבור מודל שאומן על המדגם שבטבלה.
    expect: [2, -1, 0.5]
    from: normalise(D.x[:, None], np.array([[10], [1], [5.5]]))
    mistakes:
      own_statistics:
        code: (np.array([10, 1, 5.5]) - 5.5) / np.std([10, 1, 5.5])
        hint: &own_statistics
          en: These are normalised by their own mean and deviation. The model expects the very transformation that it was trained with.
          he: הדגימות נורמלו לפי הממוצע וסטיית התקן של עצמן. יש להפעיל עליהן בדיוק את הנרמול שאיתו אומן המודל.
      pooled:
        code: normalise(np.append(D.x, [10, 1, 5.5]), np.array([10, 1, 5.5]))
        hint: &pooled
          en: The held-out samples took part in the mean and the deviation. That is a leak.
          he: הדגימות שעליהן המודל נבדק השתתפו בחישוב הממוצע וסטיית התקן. זוהי זליגת מידע.
      n_minus_one:
        code: np.array([6, -3, 1.5]) / np.std(D.x, ddof=1)
        hint: &n_minus_one
          en: Here the variance divides by $N$. Calculators and pandas often divide by $N-1$.
          he: כאן מחלקים ב־$N$ בחישוב השונות. מחשבונים רבים, וגם pandas, מחלקים ב־$N-1$.
      variance:
        answer: 1/9·[6, -3, 1.5]
        hint: &variance {en: 'Divide by the standard deviation, not by the variance.', he: 'יש לחלק בסטיית התקן, ולא בשונות.'}
    solution:
      en: On the training set $\mu=<<D.x.mean()>>$ and $\sigma=<<D.x.std()>>$, which give $<<z_test, row=True>>$. Their own mean need not be 0.
      he: על מדגם האימון $\mu=<<D.x.mean()>>$ ו־$\sigma=<<D.x.std()>>$, ומכאן מתקבל $<<z_test, row=True>>$. הממוצע של הערכים האלה אינו חייב להיות 0.

  normalise:
    points: 2
    prompt:
      en: |
        Return `X`, of shape `(M, d)`, normalised by the statistics of `X_train`, of shape `(N, d)`. For a feature that is constant
        in `X_train`, take $\sigma_j=1$.
      he: |
        החזירו את `X`, שגודלו `(M, d)`, לאחר נרמול לפי הממוצעים וסטיות התקן של `X_train`, שגודלו `(N, d)`. עבור מאפיין שערכו
        קבוע ב־`X_train` קחו $\sigma_j=1$.
    function: normalise(X_train, X)
    inputs:
      X_train: np.round(array(N, d) * scale + shift, 2)
      X: np.round(array(M, d) * scale + shift, 2)
      scale: rng.permutation([0.2, 1, 5, 10])[:d]
      shift: vector(d, -9, 9)
      N: 4..15
      M: 3..7
      d: 2..4
    cases:
      - {M: 1, edge: true}
      - X_train: [[2, 1], [2, 3], [2, 8]]
        X: [[2, 0], [5, 4]]
        edge: true
        hint: {en: The first feature is constant in the training set., he: המאפיין הראשון קבוע במדגם האימון.}
    forbid: [sklearn.preprocessing]
    mistakes:
      own_statistics: {code: 'normalise(X, X)', hint: *own_statistics}
      pooled: {code: 'normalise(np.vstack([X_train, X]), X)', hint: *pooled}
      n_minus_one:
        code: (X - X_train.mean(0)) / np.where(X_train.std(0), X_train.std(0, ddof=1), 1)
        hint: *n_minus_one
      no_axis:
        code: (X - X_train.mean()) / X_train.std()
        hint: {en: Each feature has its own mean and deviation. Use `axis=0`., he: לכל מאפיין ממוצע וסטיית תקן משלו. השתמשו ב־`axis=0`.}
    solution:
      en: Take the mean and the deviation of each column of `X_train`, replace a zero deviation with 1, and apply them to `X`.
      he: מחשבים ממוצע וסטיית תקן לכל עמודה של `X_train`, מחליפים סטיית תקן אפס ב־1, ומנרמלים בעזרתם את `X`.

  raw_intercept:
    prompt:
      en: |
        The line $wz+b$ was fitted to the normalised feature $z=(x-\mu)/s$. As a function of the raw $x$ it is still a line.
        Write its intercept, as a formula in `w`, `b`, `mu` and `s`.
      he: |
        הקו $wz+b$ הותאם למאפיין המנורמל $z=(x-\mu)/s$. גם כפונקציה של $x$ המקורי זהו קו ישר.
        כתבו את איבר ההיסט שלו, כנוסחה בעזרת `w`, `b`, `mu` ו־`s`.
    symbols: {w: real, b: real, mu: real, s: positive}
    formula: b - w mu / s
    mistakes:
      unscaled:
        answer: b - w mu
        hint: {en: 'The division by $s$ applies to $\mu$ as well as to $x$.', he: 'החלוקה ב־$s$ חלה גם על $\mu$, ולא רק על $x$.'}
      undone:
        answer: b s + mu
        hint: {en: 'Only the input was normalised, not the label. Substitute for $z$.', he: 'רק הקלט נורמל, ולא התגית. הציבו את $z$.'}
    solution:
      en: Substituting gives $\frac{w}{s}x+\left(b-\frac{w\mu}{s}\right)$. The model is the same, but a penalty on $w$ no longer depends on the units of $x$.
      he: לאחר הצבה מתקבל $\frac{w}{s}x+\left(b-\frac{w\mu}{s}\right)$. זהו אותו מודל, אבל רגולריזציה על $w$ כבר אינה תלויה ביחידות של $x$.

  fold_errors:
    section: {en: '### Cross-validation', he: '### אימות צולב'}
    points: 2
    prompt:
      en: |
        A simple model ignores $x$ and predicts the mean of its training labels. Split the table into two folds: the first two
        samples and the last two. By hand, list the mean squared error when the first fold is held out, and when the second is.
      he: |
        מודל פשוט מתעלם מ־$x$ וחוזה את ממוצע התגיות שעליהן אומן. חלקו את המדגם שבטבלה לשתי קבוצות: שתי הדגימות הראשונות ושתי
        האחרונות. חשבו ידנית את השגיאה הריבועית הממוצעת כשהקבוצה הראשונה משמשת לאימות, ואחר כך כשהשנייה משמשת לאימות.
    expect: [13, 8]
    mistakes:
      trained_on_all:
        answer: [10, 5]
        hint: &trained_on_all
          en: The model was trained on all the samples. It must not see the fold that judges it.
          he: המודל אומן על כל הדגימות. אסור לו לראות את הקבוצה שעליה הוא נבדק.
      training_error:
        answer: [9, 4]
        hint:
          en: Each fold was predicted by its own mean. Train on one fold and measure on the other.
          he: החיזוי לכל קבוצה חושב מהממוצע שלה עצמה. אמנו על קבוצה אחת ומדדו על האחרת.
    solution:
      en: |
        With the first fold held out the model predicts $<<D.y[2:].mean()>>$, and its squared errors are
        $<<(D.y[:2] - D.y[2:].mean()) ** 2, row=True>>$. With the second it predicts $<<D.y[:2].mean()>>$, and they are
        $<<(D.y[2:] - D.y[:2].mean()) ** 2, row=True>>$. The means are $<<fold_errors, row=True>>$, both above the training error, $<<D.y.var()>>$.
      he: |
        כשהקבוצה הראשונה משמשת לאימות המודל חוזה $<<D.y[2:].mean()>>$, והשגיאות הריבועיות הן
        $<<(D.y[:2] - D.y[2:].mean()) ** 2, row=True>>$. עבור השנייה הוא חוזה $<<D.y[:2].mean()>>$, והשגיאות הן
        $<<(D.y[2:] - D.y[:2].mean()) ** 2, row=True>>$. הממוצעים הם $<<fold_errors, row=True>>$, ושניהם גבוהים משגיאת האימון, $<<D.y.var()>>$.

  assign_folds:
    points: 2
    prompt:
      en: |
        Split $N$ samples into $K$ folds, where $2\leq K\leq N$. Return an array of shape `(N,)` with each sample's fold, from 0 to
        $K-1$. The sizes of the folds may differ by at most 1. Any such split will do, shuffled or not.
      he: |
        חלקו $N$ דגימות ל־$K$ קבוצות, כאשר $2\leq K\leq N$. החזירו מערך בגודל `(N,)` ובו מספר הקבוצה של כל דגימה, מ־0 עד
        $K-1$. ההפרש בין גודלי הקבוצות יהיה 1 לכל היותר. כל חלוקה כזו תתקבל, עם ערבוב או בלעדיו.
    function: assign_folds(N, K)
    inputs: {N: 8..40, K: 3..7}
    where: N % K > 1
    cases:
      - {N: 6, K: 2}
      - {N: 13, K: 6}
      - {N: 5, K: 5, edge: true}
    compare:
      by: property
      public: true
      holds:
        - that: np.isin(result, np.arange(K))
          hint: {en: The folds are numbered from 0 to $K-1$., he: הקבוצות ממוספרות מ־0 עד $K-1$.}
        - that: np.ptp((result[:, None] == np.arange(K)).sum(axis=0)) <= 1
          hint: {en: Some fold has at least two samples more than another., he: יש קבוצה שגדולה מקבוצה אחרת בשתי דגימות לפחות.}
    forbid: [sklearn.model_selection]
    mistakes:
      remainder_last:
        code: np.minimum(np.arange(N) // (N // K), K - 1)
        hint: &remainder
          en: When $K$ does not divide $N$, spread the remaining samples over the folds, one to each.
          he: כאשר $N$ אינו מתחלק ב־$K$, פזרו את הדגימות העודפות בין הקבוצות, אחת לכל קבוצה.
      extra_fold: {code: np.arange(N) // (N // K), hint: *remainder}
    solution:
      en: Deal the samples like cards, `np.arange(N) % K`. If their order may mean something, shuffle the result.
      he: מחלקים את הדגימות כמו קלפים, `np.arange(N) % K`. אם ייתכן שיש משמעות לסדר שלהן, מערבבים את התוצאה.

  cross_validate:
    points: 4
    prompt:
      en: |
        Return the mean squared error on each fold, in shape `(K,)`, in the order of the folds. `X` has shape `(N, d)` and `y`
        has shape `(N,)`; `fold`, of shape `(N,)`, gives each sample's fold, from 0 to $K-1$. In each round, normalise the
        features of both parts with no leak, and leave the labels as they are. Then call the given function
        `learn(Z_train, y_train, Z_held)`, which trains a model and returns its predictions for the rows of `Z_held`.
      he: |
        החזירו את השגיאה הריבועית הממוצעת על כל קבוצה, במערך בגודל `(K,)`, לפי סדר הקבוצות. המערך `X` הוא בגודל `(N, d)` והמערך
        `y` בגודל `(N,)`; המערך `fold`, שגודלו `(N,)`, מכיל את מספר הקבוצה של כל דגימה, מ־0 עד $K-1$. בכל סבב נרמלו את
        המאפיינים של שני החלקים בלי זליגת מידע, והשאירו את התגיות כפי שהן. אחר כך קראו לפונקציה הנתונה
        `learn(Z_train, y_train, Z_held)`, שמאמנת מודל ומחזירה את חיזוייו לשורות של `Z_held`.
    function: cross_validate(learn, X, y, fold)
    inputs:
      X: np.round(array(N, d) * rng.permutation([0.5, 2, 8])[:d] + vector(d, -9, 9), 2)
      y: vector(N)
      fold: rng.permutation(np.arange(N) % K)
      lam: 0.5..5.0
      N: 7..20
      d: 2..3
      K: 2..5
    run: |
      def ridge(Z_train, y_train, Z_held, lam=lam):
          gram = Z_train.T @ Z_train + lam * np.eye(Z_train.shape[1])
          return Z_held @ np.linalg.solve(gram, Z_train.T @ y_train)
      cross_validate(ridge, X, y, fold)
    cases: [{N: 5, K: 5, edge: true}]
    forbid: [sklearn.model_selection]
    mistakes:
      normalised_first:
        code: |
          Z = normalise(X, X)
          held = [fold == k for k in np.unique(fold)]
          return [np.mean((learn(Z[~h], y[~h], Z[h]) - y[h]) ** 2) for h in held]
        hint: *pooled
      own_statistics:
        code: 'cross_validate(lambda A, b, B: learn(A, b, normalise(B, B)), X, y, fold)'
        hint: *own_statistics
      not_normalised:
        code: |
          held = [fold == k for k in np.unique(fold)]
          return [np.mean((learn(X[~h], y[~h], X[h]) - y[h]) ** 2) for h in held]
        hint: {en: The features reached `learn` without being normalised., he: המאפיינים הועברו ל־`learn` בלי נרמול.}
      trained_on_all:
        code: |
          Z = normalise(X, X)
          return [np.mean((learn(Z, y, Z[fold == k]) - y[fold == k]) ** 2) for k in np.unique(fold)]
        hint: *trained_on_all
    solution:
      en: The normalisation goes inside the loop. Each round has its own training part, and so its own means and deviations.
      he: הנרמול נעשה בתוך הלולאה. בכל סבב יש מדגם אימון אחר, ולכן גם ממוצעים וסטיות תקן אחרים.

  choose:
    section: {en: '### Choosing a hyper-parameter', he: '### בחירת היפר־פרמטר'}
    points: 2
    prompt:
      en: |
        `candidates`, of shape `(H,)`, lists values of a hyper-parameter, and row `h` of `errors`, of shape `(H, K)`, holds the fold
        errors of `candidates[h]`. Return the value that cross-validation chooses. All folds weigh the same; break ties as you like.
      he: |
        המערך `candidates`, שגודלו `(H,)`, מכיל ערכים אפשריים של היפר־פרמטר, ושורה `h` במערך `errors`, שגודלו `(H, K)`, מכילה את
        השגיאות של `candidates[h]` על כל הקבוצות. החזירו את הערך שנבחר באימות הצולב. לכל הקבוצות משקל שווה; במקרה של תיקו בחרו כרצונכם.
    function: choose(candidates, errors)
    inputs:
      candidates: rng.permutation([0.01, 0.05, 0.1, 0.5, 2.5, 10, 30, 100])[:H]
      errors: array(H, K, low=0.1, high=4)
      H: 4..8
      K: 3..5
    where: errors.mean(1).argmin() not in (errors.min(1).argmin(), np.median(errors, 1).argmin())
    cases:
      - {candidates: [0.1, 10, 2.5], errors: [[3, 3], [1, 2], [2, 1]], edge: true}
      - {candidates: [0.5, 30], errors: [[2, 2, 2], [0.5, 3, 0.5]]}
    compare: {by: any_of, results: 'candidates[np.isclose(errors.mean(1), errors.mean(1).min())]'}
    mistakes:
      luckiest_fold:
        code: candidates[errors.min(axis=1).argmin()]
        hint: {en: One lucky fold proves little. Average each candidate's errors., he: הצלחה על קבוצה אחת עשויה להיות מקרית. מצעו את השגיאות של כל ערך.}
      position:
        code: errors.mean(axis=1).argmin()
        hint: {en: 'Return the value of the hyper-parameter, not its position.', he: 'החזירו את ערך ההיפר־פרמטר, ולא את מיקומו במערך.'}
      worst:
        code: choose(candidates, -errors)
        hint: {en: 'These are errors, so smaller is better.', he: 'מדובר בשגיאות, ולכן ערך נמוך עדיף.'}
    solution:
      en: Average each row, and return the candidate whose mean is the least.
      he: ממצעים כל שורה, ומחזירים את הערך שהממוצע שלו הוא הנמוך ביותר.

  final_report:
    prompt:
      en: Cross-validation has chosen one of 200 values of $\lambda$. How should you get the final model and an honest estimate of its risk?
      he: באימות צולב נבחר אחד מתוך 200 ערכים של $\lambda$. כיצד יש להפיק את המודל הסופי, ושערוך אמין של הסיכון שלו?
    options:
      a: {en: 'Train on all the folds, and report the winning cross-validation error.', he: 'לאמן על כל הקבוצות, ולדווח על שגיאת האימות הצולב של הערך שנבחר.'}
      b: {en: 'Try the ten best values on the test set, and report the best of them.', he: 'לנסות את עשרת הערכים הטובים ביותר על מדגם המבחן, ולדווח על המוצלח שבהם.'}
      c: {en: 'Train on all the folds, and measure once on the test set.', he: 'לאמן על כל הקבוצות, ולמדוד פעם אחת על מדגם המבחן.'}
      d: {en: 'Train on the folds and the test set, and measure on the test set.', he: 'לאמן על כל הקבוצות ועל מדגם המבחן, ולמדוד על מדגם המבחן.'}
    expect: c
    mistakes:
      winning_error:
        answer: a
        hint: {en: The least of 200 noisy estimates owes something to luck., he: הנמוך מבין 200 שערוכים רועשים הוא נמוך גם בזכות המזל.}
      tuned_on_test:
        answer: b
        hint: {en: A set that takes part in a choice has become a validation set., he: מדגם שמשתתף בבחירה הופך למדגם אימות.}
      trained_on_test:
        answer: d
        hint: *trained_on_all
    solution:
      en: Train on all the folds and use the test set once. The winning validation error is optimistic, since it was chosen for being low.
      he: מאמנים על כל הקבוצות ומשתמשים במדגם המבחן פעם אחת. שגיאת האימות של הערך שנבחר אופטימית, שהרי הוא נבחר בזכות היותה נמוכה.

  leaks:
    prompt:
      en: Which steps leak information if they are done on the whole sample, before it is split? Give all that apply.
      he: אילו מהפעולות הבאות גורמות לזליגת מידע אם מבצעים אותן על המדגם כולו, לפני החלוקה? רשמו את כל הנכונות.
    options:
      a: {en: Replacing each feature with its logarithm, he: החלפת כל מאפיין בלוגריתם שלו}
      b: {en: Keeping the ten features that correlate most with the label, he: בחירת עשרת המאפיינים שהמתאם שלהם עם התגית הוא הגבוה ביותר}
      c: {en: Reducing the dimension by PCA, he: הורדת ממד בעזרת PCA}
      d: {en: Adding the products of pairs of features, he: הוספת המכפלות של זוגות מאפיינים}
    expect: [b, c]
    hint:
      en: For each step, ask whether changing a held-out sample could change the features of a training sample.
      he: שאלו לגבי כל פעולה אם שינוי בדגימת אימות יכול לשנות את המאפיינים של דגימת אימון.
    mistakes:
      labels_only:
        answer: [b]
        hint: {en: 'A step can learn from the held-out inputs without seeing their labels, as normalising does.', he: 'פעולה יכולה ללמוד מהקלטים של מדגם האימות גם בלי לראות את התגיות שלהם, כמו בנרמול.'}
      everything:
        answer: [a, b, c, d]
        hint: {en: A fixed function of one sample learns nothing from the others., he: פונקציה קבועה של דגימה אחת אינה לומדת דבר מהדגימות האחרות.}
    solution:
      en: Selecting features and PCA. Both are fitted to data, so they belong inside each round. The other two treat each sample alone.
      he: בחירת המאפיינים והורדת הממד. שתיהן נלמדות מהנתונים, ולכן מקומן בתוך כל סבב. שתי הפעולות האחרות מטפלות בכל דגימה בנפרד.
