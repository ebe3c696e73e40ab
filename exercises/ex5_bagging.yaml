title: {en: Bagging, he: שילוב חזאים בשיטת Bagging}

theory:
  en: |
    A flexible predictor, such as a deep tree, changes a great deal when its sample changes a little: it has high
    **variance**. Averaging over many samples would steady it, but we have only one. **Bagging** makes more out of that
    one. A **bag** (a bootstrap sample) is $N$ draws from the $N$ samples, independent, uniform and with replacement. We
    train one predictor $h_m$ on each of $M$ bags. For regression we average them,

    $$h(\boldsymbol{x})=\frac{1}{M}\sum_{m=1}^M h_m(\boldsymbol{x}) ,$$

    and for classification they vote. A sample that was never drawn into a bag is **out of bag** for its predictor, and
    can be used to test it.
  he: |
    חזאי גמיש, כמו עץ עמוק, משתנה מאוד גם כשהמדגם משתנה מעט, כלומר יש לו **שונות** גבוהה. מיצוע על פני מדגמים רבים היה
    מייצב אותו, אבל בידינו מדגם אחד בלבד. שיטת **Bagging** מפיקה ממנו מדגמים נוספים. **שק** (מדגם bootstrap) מתקבל
    מ־$N$ הגרלות בלתי תלויות מתוך $N$ הדגימות, בהסתברות אחידה ועם החזרה. מגרילים $M$ שקים, ועל כל אחד מהם מאמנים חזאי
    $h_m$. בבעיית רגרסיה ממצעים את החזאים,

    $$h(\boldsymbol{x})=\frac{1}{M}\sum_{m=1}^M h_m(\boldsymbol{x}) ,$$

    ובבעיית סיווג עורכים ביניהם הצבעה. דגימה שלא הוגרלה לשק מסוים נמצאת **מחוץ לשק**, ואפשר לבחון עליה את החזאי שלו.

statement:
  en: |
    You will draw bags, combine their predictors, and work out how much that can help. Samples are indexed from 0, as in
    numpy. No function may change its inputs.
  he: |
    בתרגיל זה תגרילו שקים, תשלבו את החזאים שלהם ותחשבו עד כמה השילוב יכול לעזור. הדגימות ממוספרות מ־0, כמו ב־numpy.
    אסור לפונקציות לשנות את הקלט שלהן.

datasets:
  D:
    x: [1, 2, 4, 7, 8]
    y: [2, 5, 3, 9, 6]

figures:
  - caption:
      en: Nearest-neighbour regression on a synthetic sample, alone and averaged over 100 bags.
      he: רגרסיית השכן הקרוב על מדגם סינתטי, לבדה ולאחר מיצוע על פני 100 שקים.
    x_label: $x$
    y_label: $y$
    code: |
      rng = np.random.default_rng(3)
      u = np.sort(rng.uniform(0, 6, 30))
      v = np.sin(u) + rng.normal(0, 0.4, 30)
      t = np.linspace(0, 6, 301)
      drawn = rng.integers(0, 30, (100, 30))
    series:
      - {kind: points, x: u, y: v}
      - {kind: dashed, x: t, y: 'nearest_neighbour(u, v)(t)', label: {en: one predictor, he: חזאי יחיד}}
      - {x: t, y: 'bagged_predict(nearest_neighbour, u, v, drawn, t)', label: {en: bagged, he: ממוצע החזאים}}

questions:
  left_out:
    section: {en: '### Drawing bags', he: '### הגרלת שקים'}
    prompt:
      en: What is the probability that one given sample is out of one given bag? Write a formula in `N`, as text.
      he: מה ההסתברות שדגימה מסוימת תישאר מחוץ לשק מסוים? כתבו נוסחה בעזרת `N`, כטקסט.
    symbols: {N: integer 2..40}
    formula: (1 - 1/N)^N
    mistakes:
      one_draw:
        answer: 1 - 1/N
        hint:
          en: That is the chance of being missed by one draw. A bag takes $N$ of them.
          he: זו ההסתברות שהדגימה לא תיבחר בהגרלה אחת. בשק יש $N$ הגרלות.
      complement:
        answer: 1 - (1 - 1/N)^N
        hint:
          en: That is the chance of being drawn at least once.
          he: זו ההסתברות שהדגימה תיבחר לפחות פעם אחת.
      limit:
        answer: exp(-1)
        hint:
          en: That is the limit for a large sample. Give the exact probability for any $N$.
          he: זהו הגבול עבור מדגם גדול. רשמו את ההסתברות המדויקת לכל $N$.
    solution:
      en: |
        Each draw misses it with probability $1-1/N$, and the draws are independent, which gives $(1-1/N)^N$. This tends to
        $1/e\approx<<np.exp(-1), 3>>$, so a large bag holds about $<<100 - 100 / np.e, 0>>$ percent of the original samples.
      he: |
        כל הגרלה מחמיצה את הדגימה בהסתברות $1-1/N$, וההגרלות בלתי תלויות, ולכן מתקבל $(1-1/N)^N$. הביטוי שואף
        ל־$1/e\approx<<np.exp(-1), 3>>$, כך ששק גדול מכיל בערך $<<100 - 100 / np.e, 0>>$ אחוזים מהדגימות המקוריות.

  bootstrap:
    points: 2
    prompt:
      en: |
        Return one bag: an array of shape `(N,)` of indices from 0 to $N-1$, in any order. Use any generator of numpy or
        Python, and set no seed inside the function. The check calls it hundreds of times and tests the frequencies.
      he: |
        החזירו שק אחד: מערך בגודל `(N,)` של אינדקסים מ־0 עד $N-1$, בסדר כלשהו. השתמשו בכל מחולל אקראי של numpy או של
        Python, ואל תקבעו seed בתוך הפונקציה. הבדיקה קוראת לה מאות פעמים ובוחנת את השכיחויות.
    function: bootstrap(N)
    forbid: sklearn
    inputs: {N: 3..9}
    run: np.array([bootstrap(N) for _ in range(600)])
    draws: {public: 2, hidden: 2}
    compare:
      by: statistical
      holds:
        - that: (result % 1 == 0) & (result >= 0) & (result < N)
          hint:
            en: Indices are whole numbers from 0 to $N-1$. Python's `random.randint` includes its upper end.
            he: האינדקסים הם מספרים שלמים מ־0 עד $N-1$. הפונקציה `random.randint` של פייתון כוללת גם את הקצה העליון.
        - that: np.any(result != result[0])
          hint:
            en: Every call gives the same bag, so all the predictors would be the same. Is a seed set inside the function?
            he: כל הקריאות מחזירות אותו שק, ולכן כל החזאים יהיו זהים. האם קבעתם seed בתוך הפונקציה?
        - that: np.any(np.diff(np.sort(result)) == 0)
          hint:
            en: No index is ever repeated, so each bag is the whole sample in another order. Draw with replacement.
            he: אף אינדקס אינו חוזר, ולכן כל שק הוא המדגם כולו בסדר אחר. הגרילו עם החזרה.
        - that: np.any(result == N - 1)
          hint:
            en: The last sample is never drawn. In numpy, the upper end of the range is already left out.
            he: הדגימה האחרונה אינה נבחרת לעולם. ב־numpy הקצה העליון של הטווח ממילא אינו נכלל.
      statistics:
        - of: (result[:, :, None] == np.arange(N)).mean(axis=1)
          mean: 1 / N
          hint:
            en: Some samples are drawn more often than others. Each draw must be uniform.
            he: יש דגימות שנבחרות יותר מאחרות. כל הגרלה צריכה להיות אחידה.
        - of: (result[:, :, None] == np.arange(N)).any(axis=1).mean(axis=1)
          mean: 1 - (1 - 1 / N) ** N
          hint: &independent_draws
            en: Your bags have too many repeats, or too few. The $N$ draws must be independent.
            he: בשקים שלכם יש יותר מדי חזרות, או פחות מדי. כל $N$ ההגרלות צריכות להיות בלתי תלויות.
        - of: (result[:, :, None] == np.arange(N)).any(axis=1)
          mean: 1 - (1 - 1 / N) ** N
          hint: *independent_draws
    solution:
      en: Draw $N$ independent uniform integers, as `np.random.randint(N, size=N)` does. The repeats make the bags differ.
      he: מגרילים $N$ מספרים שלמים, אחידים ובלתי תלויים, למשל בעזרת `np.random.randint(N, size=N)`. החזרות הן שמבדילות בין השקים.

  bagged_predict:
    section: {en: '### Combining predictors', he: '### שילוב החזאים'}
    points: 2
    prompt:
      en: |
        Write bagging for regression. The call `h = learn(X, y)` trains a predictor, and `h(T)` gives one prediction for
        each row of `T`. Each row of `bags`, of shape `(M, N)`, holds the indices of one bag. `X` has shape `(N, d)`, `y`
        has shape `(N,)` and `T` has shape `(n, d)`. Return the bagged predictions, in shape `(n,)`.
      he: |
        ממשו Bagging לרגרסיה. הקריאה `h = learn(X, y)` מאמנת חזאי, והקריאה `h(T)` מחזירה חיזוי לכל שורה של `T`. כל שורה
        במערך `bags`, שגודלו `(M, N)`, מכילה את האינדקסים של שק אחד. המערך `X` הוא בגודל `(N, d)`, המערך `y` בגודל `(N,)`
        והמערך `T` בגודל `(n, d)`. החזירו את החיזויים המשולבים, במערך בגודל `(n,)`.
    function: bagged_predict(learn, X, y, bags, T)
    forbid: sklearn
    inputs:
      X: matrix(N, d)
      y: vector(N)
      bags: rng.integers(0, N, (M, N))
      T: array(n, d)
      N: 5..14
      d: 1..3
      M: 3..7
      n: 2..6
    cases: [{M: 1, edge: true}, {n: 1, edge: true}]
    run: |
      learn = lambda X, y: lambda T: T @ np.linalg.pinv(X) @ y
      bagged_predict(learn, X, y, bags, T)
    mistakes:
      whole_sample:
        code: learn(X, y)(T)
        hint:
          en: All your predictors were trained on the whole sample, so they are the same. Train each on its own bag.
          he: כל החזאים שלכם אומנו על המדגם כולו, ולכן הם זהים. אמנו כל חזאי על השק שלו.
      no_repeats:
        code: bagged_predict(learn, X, y, [np.unique(bag) for bag in bags], T)
        hint:
          en: Keep the repeats. A sample that was drawn twice counts twice in training.
          he: השאירו את החזרות. דגימה שהוגרלה פעמיים נספרת פעמיים באימון.
      labels_not_drawn:
        code: np.mean([learn(X[bag], y)(T) for bag in bags], axis=0)
        hint:
          en: Each sample must keep its own label. Index `y` with the same bag as `X`.
          he: כל דגימה צריכה להישאר עם התגית שלה. בחרו מתוך `y` לפי אותו שק שלפיו בחרתם מתוך `X`.
    solution:
      en: Train on `X[bag]` and `y[bag]` for each bag, stack the predictions in shape `(M, n)`, and average along axis 0.
      he: לכל שק מאמנים על `X[bag]` ועל `y[bag]`, מסדרים את החיזויים במערך בגודל `(M, n)` וממצעים לאורך ציר 0.

  by_hand:
    prompt:
      en: |
        Three bags were drawn from the sample above, with the indices `[0, 0, 2, 3, 3]`, `[1, 1, 1, 2, 4]` and
        `[0, 1, 3, 4, 4]`. Each predictor returns the label of the nearest sample in its own bag. Find the bagged
        predictions at $x=2.2$ and at $x=6.5$, as a list.
      he: |
        מהמדגם שלמעלה הוגרלו שלושה שקים, שהאינדקסים שלהם הם `[0, 0, 2, 3, 3]`, `[1, 1, 1, 2, 4]`
        ו־`[0, 1, 3, 4, 4]`. כל חזאי מחזיר את התגית של הדגימה הקרובה ביותר בשק שלו. חשבו את החיזוי המשולב
        ב־$x=2.2$ וב־$x=6.5$, ורשמו את שניהם ברשימה.
    expect: [4, 8]
    from: |
      bagged_predict(
          lambda X, y: lambda T: y[np.abs(T - X.T).argmin(axis=1)],
          D.x[:, None],
          D.y,
          np.array([[0, 0, 2, 3, 3], [1, 1, 1, 2, 4], [0, 1, 3, 4, 4]]),
          np.array([[2.2], [6.5]]),
      )
    mistakes:
      voted:
        answer: [5, 9]
        hint:
          en: A vote gives this, and so does one predictor on the whole sample. In regression, average the three predictions.
          he: זו התוצאה של הצבעה, וגם של חזאי יחיד על המדגם כולו. ברגרסיה ממצעים את שלושת החיזויים.
    solution:
      en: |
        The three predictors give $<<[nearest_neighbour(x[b], y[b])(np.array([2.2]))[0] for b in BAGS], row=True>>$ at
        $x=2.2$ and $<<[nearest_neighbour(x[b], y[b])(np.array([6.5]))[0] for b in BAGS], row=True>>$ at $x=6.5$. The
        averages are $<<by_hand[0]>>$ and $<<by_hand[1]>>$.
      he: |
        שלושת החזאים נותנים $<<[nearest_neighbour(x[b], y[b])(np.array([2.2]))[0] for b in BAGS], row=True>>$ בנקודה
        $x=2.2$, ו־$<<[nearest_neighbour(x[b], y[b])(np.array([6.5]))[0] for b in BAGS], row=True>>$ בנקודה $x=6.5$.
        הממוצעים הם $<<by_hand[0]>>$ ו־$<<by_hand[1]>>$.

  majority_vote:
    points: 2
    prompt:
      en: |
        Now classification. `votes` has shape `(M, n)`: one row for each classifier and one column for each point. Labels
        are any integers, negative ones too. Return the most frequent label of each point, in shape `(n,)`. In a tie, any
        of the most frequent labels is right.
      he: |
        נעבור לסיווג. המערך `votes` הוא בגודל `(M, n)`: שורה לכל מסווג ועמודה לכל נקודה. התגיות הן מספרים שלמים כלשהם, גם
        שליליים. החזירו את התגית השכיחה ביותר של כל נקודה, במערך בגודל `(n,)`. במקרה של תיקו תתקבל כל אחת מהתגיות השכיחות ביותר.
    function: majority_vote(votes)
    inputs: {votes: 'rng.choice(rng.choice(np.arange(-3, 9), K, replace=False), (M, n))', K: 3..4, M: 5..9, n: 4..12}
    cases:
      - {votes: 'np.array([[1, -1, 1], [-1, -1, 1], [1, 1, 1]])'}
      - {votes: 'np.array([[0, 7], [0, 2], [1, 7], [2, 4], [5, 3]])'}
      - {M: 1, edge: true}
    compare:
      by: any_of
      each: |
        tallies = [np.unique(column, return_counts=True) for column in votes.T]
        [labels[counts == counts.max()] for labels, counts in tallies]
    mistakes:
      rounded_mean:
        code: np.round(votes.mean(axis=0))
        hint: &labels_are_names
          en: Labels are names, so their mean or median may be a class that few classifiers chose. Count the votes.
          he: תגיות הן שמות, ולכן הממוצע או החציון שלהן עלול להיות מחלקה שכמעט אף מסווג לא בחר בה. ספרו את הקולות.
      median: {code: 'np.median(votes, axis=0)', hint: *labels_are_names}
      place_not_label:
        code: np.array([np.unique(column, return_counts=True)[1].argmax() for column in votes.T])
        hint:
          en: '`argmax` gives a place in the list of labels. Return the label that stands there.'
          he: הפונקציה `argmax` מחזירה מיקום ברשימת התגיות. החזירו את התגית שנמצאת במיקום הזה.
      wrong_axis:
        code: majority_vote(votes.T)
        hint:
          en: The votes for one point are a column, not a row.
          he: הקולות של נקודה אחת נמצאים בעמודה, ולא בשורה.
    solution:
      en: For each column, `np.unique` gives the labels and their counts. Take the label with the largest count.
      he: לכל עמודה, הפונקציה `np.unique` נותנת את התגיות ואת מספר הקולות של כל אחת. בוחרים את התגית שקיבלה את מספר הקולות הגדול ביותר.

  oob_error:
    points: 3
    prompt:
      en: |
        Estimate the risk with no test set. `predictions[m, i]` is the prediction of predictor $m$ for sample $i$. Both it and `bags`
        have shape `(M, N)`, and `y` has shape `(N,)`. Predict each sample by averaging only the predictors for which it is
        out of bag, and return the mean squared error of these predictions. Skip the samples that are in every bag; at least
        one sample will remain.
      he: |
        שערכו את הסיכון בלי מדגם מבחן. האיבר `predictions[m, i]` הוא החיזוי של חזאי $m$ לדגימה $i$. המערך הזה והמערך `bags`
        הם בגודל `(M, N)`, והמערך `y` בגודל `(N,)`. לכל דגימה, מצעו רק את החזאים שהיא אינה בשק שלהם, והחזירו את
        השגיאה הריבועית הממוצעת של החיזויים האלה. דגימות שמופיעות בכל השקים אינן נכללות בממוצע; מובטח שלא כל הדגימות כאלה.
    function: oob_error(predictions, bags, y)
    inputs: {predictions: 'array(M, N)', bags: 'rng.integers(0, N, (M, N))', y: vector(N), M: 3..6, N: 4..15}
    where: any(len(set(bag)) < N for bag in bags)
    cases:
      - {M: 3, N: 5, bags: 'np.array([[0, 0, 1, 2, 2], [0, 3, 3, 3, 1], [4, 0, 0, 2, 4]])'}
      - {M: 1, N: 4, bags: 'np.array([[3, 1, 1, 3]])', edge: true}
    mistakes:
      all_predictors:
        code: np.mean((predictions.mean(axis=0) - y) ** 2)
        hint:
          en: That is the training error. A predictor that has seen a sample must have no say on it.
          he: זוהי שגיאת האימון. חזאי שראה דגימה באימון אינו משתתף בחיזוי שלה.
      errors_averaged:
        code: |
          out = np.array([~np.isin(np.arange(len(y)), bag) for bag in bags])
          np.mean(((predictions - y) ** 2)[out])
        hint:
          en: This measures the single predictors. Average the predictions of a sample first, and then square the error.
          he: כך נמדדים החזאים הבודדים. קודם מצעו את החיזויים של כל דגימה, ורק אז העלו את השגיאה בריבוע.
      divided_by_all:
        code: oob_error(predictions, bags, y) * np.mean([any(i not in bag for bag in bags) for i in range(len(y))])
        hint:
          en: Divide by the number of samples that got a prediction, which may be less than $N$.
          he: חלקו במספר הדגימות שקיבלו חיזוי, שעשוי להיות קטן מ־$N$.
    solution:
      en: |
        Mark the pairs $(m,i)$ in which $i$ is not in bag $m$, and average each column over its marks. Each sample is then
        judged only by predictors that never saw it, as in cross-validation, but with no further training.
      he: |
        מסמנים את הזוגות $(m,i)$ שבהם הדגימה $i$ אינה בשק $m$, וממצעים כל עמודה על פני האיברים המסומנים. כך כל דגימה נבחנת
        רק בחזאים שלא ראו אותה, כמו באימות צולב, אך בלי אימון נוסף.

  ensemble_variance:
    section: {en: '### How much does it help?', he: '### עד כמה זה עוזר?'}
    points: 2
    prompt:
      en: |
        At a fixed input, each of the $M$ predictions has variance $\sigma^2$, and every two have correlation coefficient
        $\rho$. Write the variance of their average, as a formula in `sigma`, `rho` and `M`.
      he: |
        בנקודה מסוימת, לכל אחד מ־$M$ החיזויים יש שונות $\sigma^2$, ומקדם המתאם בין כל שניים מהם הוא $\rho$. כתבו את
        השונות של הממוצע שלהם, כנוסחה בעזרת `sigma`, `rho` ו־`M`.
    symbols: {sigma: positive, rho: 0..1, M: positive integer}
    formula: rho sigma^2 + (1 - rho) sigma^2 / M
    mistakes:
      independent:
        answer: sigma^2 / M
        hint:
          en: That holds for uncorrelated predictors. Bags share samples, so add the covariances.
          he: זה נכון לחזאים חסרי מתאם. לשקים יש דגימות משותפות, ולכן יש להוסיף את איברי הקווריאנס.
      diagonal_twice:
        answer: rho sigma^2 + sigma^2 / M
        hint: &count_pairs
          en: Count the covariance terms again. There is one for each ordered pair of different predictors.
          he: ספרו שוב את איברי הקווריאנס. יש איבר אחד לכל זוג סדור של חזאים שונים.
      pairs_once: {answer: 'sigma^2 / M + (M - 1) rho sigma^2 / (2 M)', hint: *count_pairs}
    solution:
      en: |
        The sum has $M$ variances and $M(M-1)$ covariances, and averaging divides by $M^2$:

        $$\frac{M\sigma^2+M(M-1)\rho\sigma^2}{M^2}=\rho\sigma^2+\frac{1-\rho}{M}\sigma^2 .$$

        More bags shrink only the second term. To shrink the first, the predictors must be less alike.
      he: |
        בשונות של הסכום יש $M$ איברי שונות ו־$M(M-1)$ איברי קווריאנס, והמיצוע מחלק ב־$M^2$:

        $$\frac{M\sigma^2+M(M-1)\rho\sigma^2}{M^2}=\rho\sigma^2+\frac{1-\rho}{M}\sigma^2 .$$

        הוספת שקים מקטינה רק את האיבר השני. כדי להקטין את הראשון, החזאים צריכים להיות דומים פחות.

  vote_error:
    prompt:
      en: Five binary classifiers err independently, each with probability 0.3. What is the probability that their majority vote errs?
      he: חמישה מסווגים בינאריים טועים באופן בלתי תלוי, כל אחד בהסתברות 0.3. מה ההסתברות שהצבעת הרוב שלהם תטעה?
    expect: 0.16308
    mistakes:
      exactly_three:
        answer: 0.1323
        hint:
          en: The vote errs also when four or five of them do.
          he: ההצבעה טועה גם כאשר ארבעה או חמישה מהם טועים.
      all_five:
        answer: 0.00243
        hint:
          en: They need not all err. A majority is enough.
          he: אין צורך שכולם יטעו. די ברוב.
      no_binomials:
        answer: 0.02133
        hint:
          en: Count the ways of choosing which classifiers err.
          he: ספרו בכמה דרכים אפשר לבחור את המסווגים שטועים.
    solution:
      en: At least three must err, so it is $\sum_{k=3}^5\binom{5}{k}\,0.3^k\,0.7^{5-k}=<<vote_error, 5>>$, about half of 0.3.
      he: לפחות שלושה צריכים לטעות, ולכן ההסתברות היא $\sum_{k=3}^5\binom{5}{k}\,0.3^k\,0.7^{5-k}=<<vote_error, 5>>$, כמחצית מ־0.3.

  gains_most:
    prompt:
      en: Which of these would you expect bagging to improve the most?
      he: איזה מהחזאים הבאים צפוי להשתפר יותר מכולם בעזרת Bagging?
    options:
      a: {en: 'A straight line, fitted to many samples of a parabola.', he: קו ישר שהותאם לדגימות רבות של פרבולה.}
      b: {en: A predictor that always returns the mean label., he: חזאי שמחזיר תמיד את ממוצע התגיות.}
      c: {en: 'An unpruned tree, with no training error and a large test error.', he: 'עץ לא גזום, ששגיאת האימון שלו אפס ושגיאת המבחן שלו גדולה.'}
      d: {en: 'A tree with one split, whose training and test errors are both large.', he: 'עץ בעל פיצול אחד, ששגיאות האימון והמבחן שלו גדולות שתיהן.'}
    expect: c
    mistakes:
      line:
        answer: a
        hint: {en: An average of straight lines is a straight line., he: ממוצע של קווים ישרים הוא קו ישר.}
      constant:
        answer: b
        hint: {en: 'The mean label hardly changes from bag to bag, so there is little to average away.', he: 'ממוצע התגיות כמעט אינו משתנה משק לשק, ולכן כמעט אין שונות שהמיצוע יכול להקטין.'}
      stump:
        answer: d
        hint: {en: 'A large training error points to bias. Does averaging change the expected prediction?', he: 'שגיאת אימון גדולה מעידה על הטיה. האם מיצוע משנה את תוחלת החיזוי?'}
    solution:
      en: |
        The unpruned tree, which overfits. Averaging lowers the variance and leaves the bias about as it was, and the other
        three suffer from bias. The price is $M$ times the computation, and a model that can no longer be read as one tree.
      he: |
        העץ הלא גזום, שסובל מהתאמת יתר. המיצוע מקטין את השונות וכמעט אינו משנה את ההטיה, ושלושת האחרים סובלים דווקא מהטיה.
        המחיר הוא זמן חישוב גדול פי $M$, ומודל שקשה לפרש יותר מעץ יחיד.
