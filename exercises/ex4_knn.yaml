title: {en: Nearest neighbours, he: שיטת השכנים הקרובים}

theory:
  en: |
    To predict at $\boldsymbol{x}$, the **$k$-nearest neighbours** method ($k$-NN) finds the $k$ training samples that are closest to
    it. In classification it returns their most frequent label, and in regression the mean of their labels. We use the Euclidean distance:

    $$\lVert\boldsymbol{x}-\boldsymbol{x}'\rVert_2=\sqrt{\sum_{j=1}^d\left(x_j-x'_j\right)^2} .$$

    The method is discriminative, and $k$ is its hyper-parameter. Its one assumption is that nearby inputs have similar labels, so
    it works only when the neighbours really are near.
  he: |
    כדי לחזות בנקודה $\boldsymbol{x}$, **שיטת $k$ השכנים הקרובים** מאתרת את $k$ דגימות האימון הקרובות אליה ביותר. בבעיית סיווג
    החיזוי הוא התגית השכיחה ביניהן, ובבעיית רגרסיה הוא ממוצע התגיות שלהן. נשתמש במרחק האוקלידי:

    $$\lVert\boldsymbol{x}-\boldsymbol{x}'\rVert_2=\sqrt{\sum_{j=1}^d\left(x_j-x'_j\right)^2} .$$

    זוהי שיטה דיסקרימינטיבית, וההיפר־פרמטר שלה הוא $k$. הנחתה היחידה היא שלקלטים קרובים יש תגיות דומות, ולכן היא מצליחה
    רק כשהשכנים קרובים באמת.

statement:
  en: |
    You will classify one point by hand, write the method for both kinds of problem, and see why it fails in high dimensions.
    In code, `X_train` has shape `(N, d)`, `y_train` has shape `(N,)`, and the argument `X` holds the points to predict at, in shape `(M, d)`.
    Use the features as they are, and give all $k$ neighbours the same weight; $1\leq k\leq N$.
  he: |
    בתרגיל זה תסווגו נקודה אחת ידנית, תממשו את השיטה לשני סוגי הבעיות, ותראו מדוע היא נכשלת בממד גבוה.
    בקוד, המערך `X_train` הוא בגודל `(N, d)`, המערך `y_train` בגודל `(N,)`, והארגומנט `X`, שגודלו `(M, d)`, מכיל את הנקודות שבהן יש לחזות.
    השתמשו במאפיינים כפי שהם, ותנו לכל $k$ השכנים משקל שווה; מתקיים $1\leq k\leq N$.

datasets:
  D:
    X: [[1, 5], [5, 5], [3, 6], [4, 3], [1, 2], [7, 4], [6, 0]]
    y: [2, 2, 1, 1, 2, 1, 0]
    price: [10, 6, 14, 3, 8, 9, 20]
    caption: {en: 'Seven samples, each with a class $y$ and a price', he: 'שבע דגימות, ולכל אחת מחלקה $y$ ומחיר (price)'}

setup: |
  import numpy as np

  X = np.array([[1.0, 5.0], [5.0, 5.0], [3.0, 6.0], [4.0, 3.0],
                [1.0, 2.0], [7.0, 4.0], [6.0, 0.0]])
  y = np.array([2, 2, 1, 1, 2, 1, 0])
  price = np.array([10.0, 6.0, 14.0, 3.0, 8.0, 9.0, 20.0])

figures:
  - caption: {en: 'The sample and the new point $\boldsymbol{q}$.', he: 'המדגם והנקודה החדשה $\boldsymbol{q}$.'}
    x_label: $x_1$
    y_label: $x_2$
    equal_axes: true
    series:
      - {kind: points, x: 'D.X[D.y == 0, 0]', y: 'D.X[D.y == 0, 1]', label: $y=0$}
      - {kind: points, x: 'D.X[D.y == 1, 0]', y: 'D.X[D.y == 1, 1]', label: $y=1$}
      - {kind: points, x: 'D.X[D.y == 2, 0]', y: 'D.X[D.y == 2, 1]', label: $y=2$}
      - {kind: points, x: '[3]', y: '[3]', label: '$\boldsymbol{q}$'}

questions:
  classes:
    section: {en: '### By hand', he: '### חישוב ידני'}
    points: 2
    prompt:
      en: List the classes that are predicted at $\boldsymbol{q}=(3,3)$ with $k=1$, $k=3$ and $k=5$.
      he: רשמו את המחלקות שהשיטה חוזה בנקודה $\boldsymbol{q}=(3,3)$ עם $k=1$, עם $k=3$ ועם $k=5$.
    expect: [1, 2, 2]
    tolerance: 1e-9  # whole numbers, so the handout need not speak of rounding
    mistakes:
      kth_only:
        answer: [1, 2, 1]
        hint: &kth_only
          en: All of the $k$ nearest samples take part, not just the $k$-th.
          he: כל $k$ השכנים הקרובים משתתפים בחיזוי, ולא רק השכן ה־$k$.
      manhattan:
        answer: [1, 1, 2]
        hint: &manhattan
          en: The distance is Euclidean. Adding absolute differences puts the neighbours in another order.
          he: המרחק הוא אוקלידי. סכום ההפרשים בערך מוחלט מסדר את השכנים בסדר אחר.
    solution:
      en: |
        The squared distances from $\boldsymbol{q}$ are $<<((D.X - 3) ** 2).sum(axis=1), row=True>>$. From the nearest on, the classes are
        $<<D.y[((D.X - 3) ** 2).sum(axis=1).argsort()], row=True>>$, so the votes give $<<classes, row=True>>$.
      he: |
        ריבועי המרחקים מ־$\boldsymbol{q}$ הם $<<((D.X - 3) ** 2).sum(axis=1), row=True>>$. המחלקות, מהשכן הקרוב אל הרחוק, הן
        $<<D.y[((D.X - 3) ** 2).sum(axis=1).argsort()], row=True>>$, ולכן תוצאות ההצבעה הן $<<classes, row=True>>$.

  predicted_price:
    prompt:
      en: What price is predicted at $\boldsymbol{q}$ with $k=4$?
      he: איזה מחיר חוזה השיטה בנקודה $\boldsymbol{q}$ עם $k=4$?
    expect: 27/4
    from: knn_regress(D.X, D.price, np.array([[3.0, 3.0]]), 4)
    mistakes:
      median:
        answer: 7
        hint: &median {en: 'The prediction is the mean of the labels, not their median.', he: 'החיזוי הוא ממוצע התגיות, ולא החציון שלהן.'}
    solution:
      en: The four nearest samples have the prices $<<D.price[((D.X - 3) ** 2).sum(axis=1).argsort()[:4]], row=True>>$, whose mean is $<<predicted_price>>$.
      he: המחירים של ארבע הדגימות הקרובות ביותר הם $<<D.price[((D.X - 3) ** 2).sum(axis=1).argsort()[:4]], row=True>>$, והממוצע שלהם $<<predicted_price>>$.

  distances:
    section: {en: '### In code', he: '### בקוד'}
    points: 2
    prompt:
      en: Return the distances in shape `(M, N)`, so that entry `[m, n]` is the distance from `X[m]` to `X_train[n]`. The two points may coincide.
      he: החזירו את המרחקים במערך בגודל `(M, N)`, כך שהאיבר `[m, n]` הוא המרחק בין `X[m]` ל־`X_train[n]`. ייתכן ששתי הנקודות מתלכדות.
    function: distances(X_train, X)
    inputs: {X_train: 'array(N, d)', X: 'array(M, d)', N: 4..10, M: 3..6, d: 2..5}
    cases:
      - {M: 1, d: 1, edge: true}
      # Whether rounding falls below 0 is a matter of chance at each point, so there are many.
      - X: X_train.copy()
        N: 40
        d: 8
        edge: true
        hint: &coincident
          en: Here points coincide. If you multiply out the square, rounding can make a squared distance slightly negative, and its root is NaN.
          he: כאן יש נקודות מתלכדות. אם פותחים את הריבוע, שגיאות עיגול עלולות לתת ריבוע מרחק שלילי מעט, והשורש שלו הוא NaN.
      - {X: X_train.copy(), N: 60, d: 8, edge: true, hidden: true}
    forbid: [scipy.spatial, sklearn.metrics]
    mistakes:
      squared:
        code: distances(X_train, X) ** 2
        hint:
          en: Squared distances give the same neighbours, but this function returns the distances themselves.
          he: ריבועי המרחקים נותנים את אותם שכנים, אבל הפונקציה הזו צריכה להחזיר את המרחקים עצמם.
      manhattan: {code: 'np.abs(X[:, None] - X_train).sum(axis=2)', hint: *manhattan}
    solution:
      en: Broadcasting `X[:, None] - X_train` gives all the differences, in shape `(M, N, d)`. Take the norm along the last axis.
      he: הביטוי `X[:, None] - X_train` נותן את כל ההפרשים, במערך בגודל `(M, N, d)`. מחשבים את הנורמה לאורך הציר האחרון.

  knn_predict:
    points: 4
    prompt:
      en: |
        Return the predicted classes, in shape `(M,)`. The labels are non-negative whole numbers, not necessarily consecutive, and there
        may be more than two classes. Break ties, in distance or in the vote, as you like.
      he: |
        החזירו את המחלקות החזויות, במערך בגודל `(M,)`. התגיות הן מספרים שלמים אי־שליליים, לאו דווקא עוקבים, וייתכנו יותר משתי
        מחלקות. במקרה של תיקו, במרחק או בהצבעה, בחרו כרצונכם.
    function: knn_predict(X_train, y_train, X, k)
    inputs:
      X_train: array(N, d)
      y_train: np.sort(rng.choice(10, C, replace=False))[labels(N, C)]
      X: array(M, d)
      k: 3..7
      N: 8..40
      M: 4..25
      d: 2..4
      C: 2..4
    where: len(set(knn_predict(X_train, y_train, X, k))) > 1
    cases:
      - {X_train: [[0, 0], [1, 0], [2, 1], [4, 4], [5, 3]], y_train: 'np.array([3, 8, 8, 3, 3])', X: [[0, 1], [4, 3]], k: 3}
      - {k: 1, N: 12, M: 10}
      - {k: 2, N: 15, M: 12, C: 3}
      - {k: 3, N: 20, M: 30, d: 3, C: 3}
      - {k: 5, N: 30, M: 40, d: 3, C: 2, hidden: true}
      - {k: 1, N: 40, d: 8, C: 4, X: X_train.copy(), edge: true, hint: *coincident}
      - {k: 1, N: 60, d: 8, X: X_train.copy(), edge: true, hidden: true}
      - {k: 7, N: 7, M: 1, d: 1, C: 2, edge: true}
      - {X_train: [[0], [2], [2], [5]], y_train: 'np.array([4, 1, 7, 7])', X: [[1], [3], [6]], k: 2, edge: true}
    compare:
      by: any_of
      each: |
        from itertools import combinations
        def winners(row):
            radius = np.sort(row)[k - 1]
            tied = np.isclose(row, radius)
            sure = list(y_train[(row < radius) & ~tied])
            votes = [np.bincount([*sure, *rest]) for rest in combinations(y_train[tied], k - len(sure))]
            return np.unique(np.concatenate([np.flatnonzero(vote == vote.max()) for vote in votes]))
        [winners(row) for row in distances(X_train, X)]
    forbid: [sklearn.neighbors.KNeighborsClassifier]
    mistakes:
      kth_only: {code: 'y_train[neighbours(X_train, X, k)[:, -1]]', hint: *kth_only}
      nearest_only:
        code: knn_predict(X_train, y_train, X, 1)
        hint: {en: The result does not depend on `k`. Let all $k$ neighbours vote., he: התוצאה אינה תלויה ב־`k`. שתפו בהצבעה את כל $k$ השכנים.}
      averaged_labels:
        code: np.round(knn_regress(X_train, y_train, X, k))
        hint:
          en: Class labels are names, so their mean has no meaning. Count the votes.
          he: תגיות של מחלקות הן שמות בלבד, ואין משמעות לממוצע שלהן. ספרו את הקולות.
      position:
        code: '[np.unique(votes, return_counts=True)[1].argmax() for votes in y_train[neighbours(X_train, X, k)]]'
        hint:
          en: '`argmax` gives a position among the counts. Return the label that stands there.'
          he: הפונקציה `argmax` מחזירה מיקום במערך הספירות. החזירו את התגית שנמצאת במיקום הזה.
      manhattan:
        code: '[np.bincount(y_train[np.abs(X_train - x).sum(axis=1).argsort()[:k]]).argmax() for x in X]'
        hint: *manhattan
      farthest:
        code: '[np.bincount(y_train[row.argsort()[-k:]]).argmax() for row in distances(X_train, X)]'
        hint: &farthest
          en: '`argsort` puts the smallest first, so the nearest samples are at the start.'
          he: הפונקציה `argsort` ממיינת בסדר עולה, ולכן השכנים הקרובים נמצאים בהתחלה.
    solution:
      en: Sort each row of distances, keep the first $k$ indices, and count their labels. An odd $k$ rules out a tied vote only with two classes.
      he: ממיינים כל שורה של מרחקים, לוקחים את $k$ האינדקסים הראשונים, וסופרים את התגיות שלהם. בחירת $k$ אי־זוגי מונעת תיקו בהצבעה רק כשיש שתי מחלקות.

  knn_regress:
    points: 2
    prompt:
      en: Return the predictions for real-valued labels, in shape `(M,)`. You may assume that there is no tie for the $k$-th place.
      he: החזירו את החיזויים עבור תגיות ממשיות, במערך בגודל `(M,)`. אפשר להניח שקבוצת $k$ השכנים הקרובים נקבעת באופן יחיד.
    function: knn_regress(X_train, y_train, X, k)
    inputs: {X_train: 'array(N, d)', y_train: 'vector(N, -9, 9)', X: 'array(M, d)', k: 3..6, N: 7..30, M: 2..10, d: 2..4}
    where: np.diff(np.sort(distances(X_train, X)))[:, k - 1].min() > 1e-4
    cases:
      - {k: 1, N: 40, d: 8, X: X_train.copy(), edge: true, hint: *coincident}
      - {k: 1, N: 60, d: 8, X: X_train.copy(), edge: true, hidden: true}
      - {k: 6, N: 6, M: 1, edge: true}
    forbid: [sklearn.neighbors.KNeighborsRegressor]
    mistakes:
      median: {code: 'np.median(y_train[neighbours(X_train, X, k)], axis=1)', hint: *median}
      kth_only: {code: 'y_train[neighbours(X_train, X, k)[:, -1]]', hint: *kth_only}
      farthest: {code: 'y_train[distances(X_train, X).argsort()[:, -k:]].mean(axis=1)', hint: *farthest}
    solution:
      en: The same neighbours, with a mean in place of the vote. It is the best constant for them under the squared loss.
      he: אותם שכנים, עם ממוצע במקום הצבעה. הממוצע הוא החיזוי הקבוע הטוב ביותר עבורם עם הפסד ריבועי.
    solution_figures:
      - caption: {en: A larger $k$ gives a smoother predictor on a synthetic sample., he: על מדגם סינתטי רואים שככל ש־$k$ גדל החזאי חלק יותר.}
        x_label: $x$
        y_label: $y$
        code: |
          rng = np.random.default_rng(2)
          u, t = rng.uniform(0, 6, (30, 1)), np.linspace(0, 6, 200)
          v = np.sin(u[:, 0]) + 0.3 * rng.normal(size=30)
        series:
          - {kind: points, x: 'u[:, 0]', y: v}
          - {kind: dashed, x: t, y: 'knn_regress(u, v, t[:, None], 1)', label: $k=1$}
          - {x: t, y: 'knn_regress(u, v, t[:, None], 7)', label: $k=7$}

  samples_needed:
    section: {en: '### Properties', he: '### תכונות השיטה'}
    points: 2
    prompt:
      en: |
        The inputs are uniform in the cube $[0,1]^d$. We want a small cube of side $r<1$ inside it to hold $k$ training samples on
        average. How many training samples does that take? Write a formula in `k`, `r` and `d`.
      he: |
        הקלטים מתפלגים באופן אחיד בקובייה $[0,1]^d$. נרצה שקובייה קטנה בתוכה, שאורך צלעה $r<1$, תכיל בתוחלת $k$ דגימות אימון.
        כמה דגימות אימון נדרשות לשם כך? כתבו נוסחה בעזרת `k`, `r` ו־`d`.
    symbols: {k: positive integer, r: 0..1, d: integer 1..9}
    formula: k / r^d
    mistakes:
      linear:
        answer: k d / r
        hint:
          en: A sample must fall in the range along all $d$ axes at once, so the probabilities multiply.
          he: דגימה צריכה ליפול בטווח בכל $d$ הצירים בבת אחת, ולכן ההסתברויות מוכפלות.
      inverted:
        answer: k r^d
        hint: {en: A smaller cube should take more samples to fill., he: כדי למלא קובייה קטנה יותר נדרשות יותר דגימות.}
    solution:
      en: |
        A sample falls in the small cube with probability $r^d$, so $N=k/r^d$, which is exponential in the dimension. For $k=5$ and
        $r=0.1$ it is $<<5 / 0.1 ** 2, 0>>$ in the plane, but $5\cdot 10^{20}$ for $d=20$. The method suits few features and much data.
      he: |
        דגימה נופלת בקובייה הקטנה בהסתברות $r^d$, ולכן $N=k/r^d$, מספר שגדל מעריכית בממד. עבור $k=5$ ו־$r=0.1$ נדרשות
        $<<5 / 0.1 ** 2, 0>>$ דגימות במישור, אבל $5\cdot 10^{20}$ כאשר $d=20$. השיטה מתאימה כשהמאפיינים מעטים והדגימות רבות.

  training:
    prompt:
      en: How does $k$-NN, as you wrote it, differ from a parametric method such as least squares?
      he: במה שונה שיטת השכנים, כפי שמימשתם אותה, משיטה פרמטרית כמו ריבועים פחותים?
    options:
      a: {en: Its training finds $k$ by minimising the empirical risk., he: באימון שלה מוצאים את $k$ על ידי מזעור הסיכון האמפירי.}
      b: {en: Its training summarises the sample in $k$ representative points., he: באימון שלה מתמצתים את המדגם ל־$k$ נקודות מייצגות.}
      c: {en: 'Its training is slow, but a prediction takes the same time for any $N$.', he: 'האימון שלה איטי, אבל זמן החיזוי אינו תלוי ב־$N$.'}
      d: {en: 'Its training only stores the sample, and a prediction slows down as $N$ grows.', he: 'האימון שלה מסתכם בשמירת המדגם, והחיזוי נעשה איטי יותר ככל ש־$N$ גדל.'}
    expect: d
    mistakes:
      fitted_k:
        answer: a
        hint: {en: 'Which $k$ would always win on the training set, where each point is its own neighbour?', he: 'איזה $k$ ייתן תמיד את התוצאה הטובה ביותר על מדגם האימון, שבו כל נקודה היא שכנה של עצמה?'}
      centres:
        answer: b
        hint: {en: 'That is $k$-means, another method. Which samples does your code look at?', he: 'זהו תיאור של שיטה אחרת, $k$-means. על אילו דגימות עובר הקוד שלכם?'}
      slow_training:
        answer: c
        hint: {en: Count the distances that one prediction takes., he: ספרו כמה מרחקים מחושבים לצורך חיזוי אחד.}
    solution:
      en: Nothing is fitted, as the sample itself is the model. A prediction costs $O(Nd)$, where a linear model needs $O(d)$ and can discard the sample.
      he: אין פרמטרים להתאים, והמדגם עצמו הוא המודל. עלות כל חיזוי היא $O(Nd)$, ואילו מודל לינארי מסתפק ב־$O(d)$ ואינו זקוק עוד למדגם.

  true_of_knn:
    prompt:
      en: Which statements hold for classification, if no two training inputs are equal? Give all that apply.
      he: אילו מהטענות הבאות נכונות בבעיית סיווג, אם אין שני קלטים זהים במדגם האימון? רשמו את כל הנכונות.
    options:
      a: {en: With $k=1$ there are no errors on the training set., he: עם $k=1$ אין טעויות על מדגם האימון.}
      b: {en: A larger $k$ means more overfitting., he: ככל ש־$k$ גדול יותר כך גדלה התאמת היתר.}
      c: {en: Changing one feature from metres to centimetres may change the predictions., he: המרה של מאפיין אחד ממטרים לסנטימטרים עשויה לשנות את החיזויים.}
      d: {en: Adding features of pure noise does no harm., he: הוספת מאפיינים שהם רעש בלבד אינה מזיקה.}
    expect: [a, c]
    hint:
      en: Think of the extremes $k=1$ and $k=N$, and of what each feature adds to the distance.
      he: חשבו על מקרי הקצה $k=1$ ו־$k=N$, ועל התרומה של כל מאפיין למרחק.
    mistakes:
      larger_k:
        answer: [a, b, c]
        hint: {en: 'What does the method predict when $k=N$?', he: 'מה חוזה השיטה כאשר $k=N$?'}
      units:
        answer: [a]
        hint: {en: 'What happens to a distance when one coordinate is multiplied by 100?', he: 'מה קורה למרחק כשכופלים קואורדינטה אחת ב־100?'}
    solution:
      en: |
        With $k=1$ each training point is its own neighbour, so $k$ must be chosen by validation. The distance depends on the units,
        so normalise first. A large $k$ underfits, and noisy features drown out the useful ones.
      he: |
        עם $k=1$ כל נקודת אימון היא השכנה של עצמה, ולכן יש לבחור את $k$ בעזרת מדגם אימות. המרחק תלוי ביחידות המידה, ולכן
        מנרמלים תחילה. ערך גדול של $k$ גורם להתאמת חסר, ומאפייני רעש מאפילים על המאפיינים המועילים.
