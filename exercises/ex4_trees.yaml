title: {en: Decision trees, he: עצי החלטה}

theory:
  en: |
    Each inner node of a **decision tree** compares one feature with a threshold: samples with $x_j\leq t$ go left, and the rest go
    right. A leaf predicts the most frequent label of its samples or, in regression, their mean. If the classes in a node have the
    shares $p_c$, its **impurity** is measured by the Gini index or by the entropy, in bits:

    $$G=\sum_c p_c(1-p_c),\qquad H=-\sum_c p_c\log_2 p_c .$$

    In regression the impurity is the mean squared error about the node's mean. A split of $N$ samples is scored by the impurities $Q$
    of its two sides, weighted by their sizes:

    $$\frac{N_L}{N}Q_L+\frac{N_R}{N}Q_R .$$

    A tree is grown **greedily**, with the split of least score at each node. The number of nodes is a hyper-parameter: a large tree
    overfits, so it is then **pruned** with a validation set.
  he: |
    כל צומת פנימי ב**עץ החלטה** משווה מאפיין אחד לסף: דגימות שבהן $x_j\leq t$ פונות שמאלה, והשאר ימינה. עלה חוזה את התגית
    השכיחה בין הדגימות שלו, או את ממוצע התגיות בבעיית רגרסיה. אם שיעורי המחלקות בצומת הם $p_c$, מודדים את **חוסר ההומוגניות**
    שלו בעזרת מדד ג׳יני או בעזרת האנטרופיה, בביטים:

    $$G=\sum_c p_c(1-p_c),\qquad H=-\sum_c p_c\log_2 p_c .$$

    בבעיית רגרסיה המדד הוא השגיאה הריבועית הממוצעת סביב ממוצע הצומת. הציון של פיצול $N$ דגימות הוא ממוצע המדדים $Q$ של שני
    הצדדים, משוקלל לפי גודלם:

    $$\frac{N_L}{N}Q_L+\frac{N_R}{N}Q_R .$$

    בונים את העץ באופן **חמדני**: בכל צומת בוחרים את הפיצול שציונו הנמוך ביותר. מספר הצמתים הוא היפר־פרמטר: עץ גדול סובל
    מהתאמת יתר, ולכן **גוזמים** אותו אחר כך בעזרת מדגם אימות.

statement:
  en: |
    You will measure impurity, find the best split, grow a regression tree and prune a tree.
  he: |
    בתרגיל זה תמדדו חוסר הומוגניות, תמצאו את הפיצול הטוב ביותר, תבנו עץ רגרסיה ותגזמו עץ.

datasets:
  D:
    x: [1, 2, 3, 4, 5, 6, 7, 8]
    y: [0, 1, 0, 0, 0, 1, 2, 1]
    caption: {en: 'The sample: one feature and three classes', he: 'המדגם: מאפיין אחד ושלוש מחלקות'}

setup: |
  import numpy as np

  x = np.arange(1.0, 9.0)
  y = np.array([0, 1, 0, 0, 0, 1, 2, 1])

figures:
  - caption: {en: Regression trees of two depths on a synthetic sample., he: עצי רגרסיה בשני עומקים על מדגם סינתטי.}
    x_label: $x$
    y_label: $y$
    code: |
      rng = np.random.default_rng(1)
      u, t = np.linspace(0, 6, 25), np.linspace(0, 6, 240)
      v = np.sin(u) + 0.25 * rng.normal(size=25)
    series:
      - {kind: points, x: u, y: v}
      - {kind: dashed, x: t, y: 'tree_regress(u, v, t, 1)', label: {en: depth 1, he: עומק 1}}
      - {x: t, y: 'tree_regress(u, v, t, 3)', label: {en: depth 3, he: עומק 3}}

questions:
  gini:
    section: {en: '### Impurity', he: '### מדדי חוסר הומוגניות'}
    points: 2
    prompt:
      en: Return the Gini index of `y`, an array of at least one class label. The labels are non-negative whole numbers, not necessarily consecutive.
      he: החזירו את מדד ג׳יני של `y`, מערך של תגית אחת או יותר. התגיות הן מספרים שלמים אי־שליליים, לאו דווקא עוקבים.
    function: gini(y)
    inputs: &labels {y: 'rng.choice(9, C, replace=False)[labels(N, C)]', N: 5..30, C: 2..5}
    cases: &label_cases
      - {y: 'np.array([0, 1, 1, 0, 1, 1, 1])'}
      - {y: 'np.array([0, 2, 5, 2, 2, 0])'}
      - y: np.array([3, 3, 3, 3])
        edge: true
        hint: {en: A node with one class is pure., he: צומת שיש בו מחלקה אחת בלבד הוא הומוגני לחלוטין.}
      - {y: 'np.array([1])', edge: true}
    mistakes:
      purity:
        code: 1 - gini(y)
        hint:
          en: The sum $\sum_c p_c^2$ is largest for a pure node. An impurity should be 0 there.
          he: הסכום $\sum_c p_c^2$ מרבי בצומת הומוגני, ואילו המדד צריך להתאפס בו.
      misclassification:
        code: 1 - shares(y).max()
        hint:
          en: That is the error of predicting the most frequent class. The Gini index sums over all the classes.
          he: זהו שיעור הטעויות בחיזוי המחלקה השכיחה. מדד ג׳יני סוכם על פני כל המחלקות.
      two_classes:
        code: 2 * y.mean() * (1 - y.mean())
        hint:
          en: The mean of the labels is a share only when they are 0 and 1. Count each class.
          he: ממוצע התגיות הוא שיעור של מחלקה רק כשהתגיות הן 0 ו־1. ספרו כל מחלקה בנפרד.
    solution:
      en: Count the classes with `np.unique` and divide by $N$. The shares add up to 1, so also $G=1-\sum_c p_c^2$.
      he: סופרים את המחלקות בעזרת `np.unique` ומחלקים ב־$N$. סכום השיעורים הוא 1, ולכן מתקיים גם $G=1-\sum_c p_c^2$.

  entropy:
    points: 2
    prompt:
      en: Return the entropy of the same kind of array, in bits, to within $10^{-5}$. A class that does not appear adds nothing.
      he: החזירו את האנטרופיה של מערך מאותו סוג, בביטים, בדיוק של $10^{-5}$. מחלקה שאינה מופיעה אינה תורמת דבר לסכום.
    function: entropy(y)
    inputs: *labels
    cases: *label_cases
    # An absolute slack, so that a pure node passes with the tiny constant that many add inside the logarithm.
    compare: {by: property, public: true, holds: [result == expected], slack: 1e-5}
    mistakes:
      nats:
        code: entropy(y) * np.log(2)
        hint: &nats {en: 'Bits need the logarithm to base 2, `np.log2`.', he: 'כדי לקבל ביטים יש להשתמש בלוגריתם בבסיס 2, `np.log2`.'}
      unweighted:
        code: -np.log2(shares(y)).sum()
        hint: {en: Each logarithm is weighted by its class's share., he: כל לוגריתם מוכפל בשיעור המחלקה שלו.}
      empty_class:
        code: |
          p = np.bincount(y) / len(y)
          return -np.sum(p * np.log2(p))
        hint:
          en: '`np.bincount` also counts classes that do not appear, and `0 * np.log2(0)` is NaN. Leave them out.'
          he: הפונקציה `np.bincount` סופרת גם מחלקות שאינן מופיעות, והביטוי `0 * np.log2(0)` נותן NaN. השמיטו אותן.
    solution:
      en: '`np.unique` returns only the classes that appear, so no logarithm of zero is taken.'
      he: הפונקציה `np.unique` מחזירה רק מחלקות שמופיעות, ולכן לא מחושב לוגריתם של אפס.

  largest_gini:
    prompt:
      en: What is the largest Gini index that a node can have with $C$ classes? Write a formula in `C`.
      he: מהו הערך הגדול ביותר שמדד ג׳יני יכול לקבל כשיש $C$ מחלקות? כתבו נוסחה במשתנה `C`.
    symbols: {C: integer 2..20}
    formula: 1 - 1/C
    mistakes:
      one_term:
        answer: (1/C) (1 - 1/C)
        hint: {en: That is one class's term. Add up all $C$ of them., he: זהו המחובר של מחלקה אחת. סכמו את כל $C$ המחוברים.}
      two_classes:
        answer: 1/2
        hint: {en: That holds for two classes. Try three of equal shares., he: זה נכון עבור שתי מחלקות. נסו שלוש מחלקות בשיעורים שווים.}
    solution:
      en: The sum $\sum_c p_c^2$ is least when all the shares are $1/C$, and then $G=1-\frac{1}{C}$. The entropy peaks there too, at $\log_2 C$.
      he: הסכום $\sum_c p_c^2$ מזערי כשכל השיעורים שווים ל־$1/C$, ואז $G=1-\frac{1}{C}$. גם האנטרופיה מרבית שם, וערכה $\log_2 C$.

  root_impurity:
    prompt:
      en: By hand, list the Gini index and the entropy of the whole sample, in this order.
      he: חשבו ידנית את מדד ג׳יני ואת האנטרופיה של המדגם כולו, ורשמו אותם לפי הסדר הזה.
    expect: [19/32, 1.405639]
    from: [gini(D.y.astype(int)), entropy(D.y.astype(int))]
    mistakes:
      nats: {code: '[gini(D.y), entropy(D.y) * np.log(2)]', hint: *nats}
      base_ten: {code: '[gini(D.y), entropy(D.y) * np.log10(2)]', hint: *nats}
    solution:
      en: The shares are $<<shares(D.y), row=True>>$, so $G=<<gini(D.y)>>$ and $H\approx<<entropy(D.y), 4>>$.
      he: שיעורי המחלקות הם $<<shares(D.y), row=True>>$, ולכן $G=<<gini(D.y)>>$ ו־$H\approx<<entropy(D.y), 4>>$.

  root_split:
    section: {en: '### Growing a tree', he: '### בניית העץ'}
    points: 2
    prompt:
      en: Find the best split of the sample by the Gini index, among the thresholds $1.5,2.5,\ldots,7.5$. List the threshold and its score.
      he: מצאו את הפיצול הטוב ביותר של המדגם לפי מדד ג׳יני, מבין הספים $1.5,2.5,\ldots,7.5$. רשמו את הסף ואת הציון שלו.
    expect: [5.5, 11/30]
    each_entry: true
    mistakes:
      unweighted:
        answer: [7.5, 2/7]
        hint: &unweighted
          en: Weight each side by its share of the samples. Otherwise a side with one sample counts as much as all the rest.
          he: שקללו כל צד לפי חלקו בדגימות. אחרת צד שיש בו דגימה אחת נחשב כמו כל השאר יחד.
      gain:
        answer: [5.5, 109/480]
        hint: {en: That is the fall in impurity. The score is the impurity that is left., he: זוהי הירידה בחוסר ההומוגניות. הציון הוא מה שנותר ממנו לאחר הפיצול.}
    solution:
      en: |
        The seven scores are $<<[score(gini, D.y, D.x <= t) for t in D.x[:-1]], 3, row=True>>$. The least is at $t=<<root_split[0]>>$:

        $$\frac{5}{8}\cdot<<gini(D.y[:5])>>+\frac{3}{8}\cdot<<gini(D.y[5:])>>=<<root_split[1]>>\approx<<root_split[1], 4>>$$
      he: |
        שבעת הציונים הם $<<[score(gini, D.y, D.x <= t) for t in D.x[:-1]], 3, row=True>>$. הנמוך שבהם מתקבל ב־$t=<<root_split[0]>>$:

        $$\frac{5}{8}\cdot<<gini(D.y[:5])>>+\frac{3}{8}\cdot<<gini(D.y[5:])>>=<<root_split[1]>>\approx<<root_split[1], 4>>$$

  best_split:
    points: 3
    prompt:
      en: |
        Return a pair `(j, t)`: the feature, counted from 0, and the threshold of a split with the least Gini score. `X` has shape
        `(N, d)` and `y` holds the $N$ labels. Each side must hold at least one sample, and you may assume that this is possible. A feature's values may
        repeat. Any best split will do, with any threshold that makes it.
      he: |
        החזירו זוג `(j, t)`: מספר המאפיין, החל מ־0, והסף של פיצול שציון ג׳יני שלו מזערי. המערך `X` הוא בגודל `(N, d)`, והמערך `y`
        מכיל את $N$ התגיות. בכל צד צריכה להיות לפחות דגימה אחת, ומובטח שהדבר אפשרי. ערכים של מאפיין עשויים לחזור. כל פיצול אופטימלי
        יתקבל, עם כל סף שיוצר אותו.
    function: best_split(X, y)
    inputs: {X: 'rng.integers(-6, 7, (N, d)) / 2', y: 'labels(N, C)', N: 7..24, d: 2..4, C: 2..3}
    cases:
      - {X: [[1], [2], [3], [4], [5], [6], [7], [8]], y: [1, 0, 0, 0, 1, 0, 1, 1]}
      - {X: [[1], [2], [3], [4], [5], [6], [7]], y: [0, 0, 0, 1, 0, 1, 2]}
      - {X: [[1, 4], [2, 3], [3, 2], [0, 1]], y: [0, 0, 1, 0], hidden: true}
      - {X: [[5, 0.2], [5, 0.1], [5, 0.3], [5, 0.4]], y: [0, 1, 0, 0], edge: true}
      - {X: [[0, 0], [0, 1], [1, 0], [1, 1]], y: [0, 1, 1, 0], edge: true}
    compare:
      by: objective
      result: [j, t]
      holds:
        - that: j in range(X.shape[1])
          hint: {en: 'The first item is a column of `X`, counted from 0.', he: 'האיבר הראשון הוא מספר עמודה של `X`, החל מ־0.'}
        - that: 0 < np.sum(X[:, int(j)] <= t) < len(y)
          hint: {en: One side of the split is empty., he: אחד מצידי הפיצול ריק.}
      minimise: |
        sides = y[X[:, int(j)] <= t], y[X[:, int(j)] > t]
        1 - sum(np.sum(np.bincount(side) ** 2) / len(side) for side in sides) / len(y)
      gap: 1e-9
    forbid: [sklearn.tree]
    hint:
      en: Score every feature at every threshold, weight the sides by their sizes, and remember that a value equal to the threshold goes left.
      he: חשבו ציון לכל מאפיין בכל סף, שקללו את הצדדים לפי גודלם, וזכרו שערך ששווה לסף פונה שמאלה.
    mistakes:
      unweighted:
        code: |
          splits = [(j, t) for j in range(X.shape[1]) for t in thresholds(X[:, j])]
          return min(splits, key=lambda s: gini(y[X[:, s[0]] <= s[1]]) + gini(y[X[:, s[0]] > s[1]]))
        hint: *unweighted
      by_entropy:
        code: |
          splits = [(j, t) for j in range(X.shape[1]) for t in thresholds(X[:, j])]
          return min(splits, key=lambda s: score(entropy, y, X[:, s[0]] <= s[1]))
        hint:
          en: This is the best split by entropy. The Gini index usually agrees with it, but not always.
          he: זהו הפיצול הטוב ביותר לפי האנטרופיה. מדד ג׳יני בוחר באותו פיצול ברוב המקרים, אך לא בכולם.
      worst:
        code: |
          splits = [(j, t) for j in range(X.shape[1]) for t in thresholds(X[:, j])]
          return max(splits, key=lambda s: score(gini, y, X[:, s[0]] <= s[1]))
        hint: {en: 'The score is an impurity, so smaller is better.', he: 'הציון מודד חוסר הומוגניות, ולכן ציון נמוך עדיף.'}
    solution:
      en: The split changes only when the threshold passes a sample, so it is enough to try the midpoints between a feature's distinct values.
      he: הפיצול משתנה רק כשהסף חוצה דגימה, ולכן די לבדוק את נקודות האמצע שבין הערכים השונים של כל מאפיין.

  tree_regress:
    points: 3
    prompt:
      en: |
        Grow a greedy regression tree on one feature, and return its predictions at `x`, in shape `(M,)`. `x_train` holds $N$ distinct
        values in any order, and `y_train` their labels. Split a node unless it has one sample or lies `depth` splits below the root, so
        that `depth=0` gives one leaf. A threshold lies midway between two neighbouring values in the node. No two splits tie.
      he: |
        בנו עץ רגרסיה חמדני על מאפיין יחיד, והחזירו את חיזוייו בנקודות `x`, במערך בגודל `(M,)`. המערך `x_train` מכיל $N$ ערכים
        שונים בסדר כלשהו, והמערך `y_train` את התגיות שלהם. פצלו כל צומת, אלא אם יש בו דגימה אחת או שהוא נמצא בעומק `depth`; עבור
        `depth=0` מתקבל עלה יחיד. כל סף נמצא באמצע בין שני ערכים סמוכים בצומת. אין שני פיצולים בעלי אותו ציון.
    function: tree_regress(x_train, y_train, x, depth)
    inputs:
      x_train: rng.choice(np.arange(-12.0, 13), N, replace=False)
      y_train: np.round(rng.uniform(-5, 5, N), 6)
      x: rng.choice(np.arange(-13.25, 13, 0.5), M, replace=False)
      N: 5..16
      M: 6..40
      depth: 1..3
    cases:
      - {x_train: [4, 0, 1, 7, 9], y_train: [5, 1, 2, 9, 7], x: [0.4, 2.4, 2.6, 5.4, 5.6, 8.2], depth: 2}
      - {depth: 0, M: 2, edge: true}
      - {N: 3, depth: 4, edge: true}
      - x_train: [0, 2]
        y_train: [5, 7]
        x: [1]
        depth: 1
        edge: true
        hint: {en: A point on the threshold goes left., he: נקודה שנמצאת בדיוק על הסף פונה שמאלה.}
    forbid: [sklearn.tree]
    mistakes:
      one_more_level:
        code: tree_regress(x_train, y_train, x, depth + 1)
        hint: {en: The tree is one level too deep. The root has depth 0., he: העץ עמוק מדי ברמה אחת. השורש נמצא בעומק 0.}
      unweighted:
        code: |
          def grow(u, v, depth):
              if depth == 0 or len(v) == 1:
                  return np.full(len(x), v.mean())
              t = min(thresholds(u), key=lambda t: v[u <= t].var() + v[u > t].var())
              return np.where(x <= t, grow(u[u <= t], v[u <= t], depth - 1), grow(u[u > t], v[u > t], depth - 1))
          return grow(x_train, y_train, depth)
        hint: *unweighted
      threshold_on_sample:
        code: |
          ordered = np.sort(x_train)
          return tree_regress(x_train, y_train, ordered[np.minimum(ordered.searchsorted(x), len(ordered) - 1)], depth)
        hint:
          en: The thresholds sit on training samples. Put each midway between two of them.
          he: הספים ממוקמים על דגימות האימון עצמן. מקמו כל סף באמצע בין שתי דגימות.
    solution:
      en: Use the same score, with the variance as the impurity, and recurse on each side. Minimising it also minimises the tree's RMSE on the sample, one split at a time.
      he: משתמשים באותו ציון, כשהשונות משמשת כמדד, וממשיכים ברקורסיה בכל צד. כך כל פיצול מקטין ככל האפשר את שורש השגיאה הריבועית הממוצעת (RMSE) על המדגם.

  pruned:
    section: {en: '### Pruning and properties', he: '### גיזום ותכונות'}
    points: 2
    prompt:
      en: |
        A tree has the root $A$, whose children are $B$ and $C$; each of these has two leaves. The table counts the errors among the
        samples that reach each node. Working upwards, turn a node into a leaf whenever that does not add validation errors. List the
        number of leaves in the pruned tree, and its number of validation errors.

        | Node | Training errors as a leaf | Training errors with its full subtree | Validation errors as a leaf | Validation errors with its full subtree |
        |---|---|---|---|---|
        | $A$ | 20 | 5 | 11 | 12 |
        | $B$ | 6 | 2 | 4 | 7 |
        | $C$ | 7 | 3 | 6 | 5 |
      he: |
        נתון עץ ששורשו $A$ ובניו הם $B$ ו־$C$; לכל אחד מהבנים שני עלים. בטבלה מופיע מספר הטעויות בין הדגימות שמגיעות לכל צומת.
        עברו על העץ מלמטה למעלה, והפכו צומת לעלה בכל פעם שהדבר אינו מוסיף טעויות על מדגם האימות. רשמו את מספר העלים בעץ הגזום,
        ואת מספר הטעויות שלו על מדגם האימות.

        | צומת | טעויות אימון כעלה | טעויות אימון עם תת־העץ המלא | טעויות אימות כעלה | טעויות אימות עם תת־העץ המלא |
        |---|---|---|---|---|
        | $A$ | 20 | 5 | 11 | 12 |
        | $B$ | 6 | 2 | 4 | 7 |
        | $C$ | 7 | 3 | 6 | 5 |
    expect: [3, 9]
    tolerance: 1e-9  # whole numbers, so the handout need not speak of rounding
    mistakes:
      from_the_root:
        answer: [1, 11]
        hint:
          en: Decide about the root last, and compare it with its subtree as already pruned.
          he: הכריעו לגבי השורש בסוף, והשוו אותו לתת־העץ שלו כפי שהוא לאחר הגיזום.
      by_training:
        answer: [4, 12]
        hint:
          en: A split never adds training errors, so they cannot tell you what to prune.
          he: פיצול לעולם אינו מוסיף טעויות אימון, ולכן אי אפשר להחליט לפיהן מה לגזום.
    solution:
      en: Prune $B$, as $4\leq 7$, and keep $C$, as $6>5$. The root's subtree now makes $<<4 + 5>>$ errors, fewer than 11, so it stays, with $<<pruned[0]>>$ leaves.
      he: גוזמים את $B$, כי $4\leq 7$, ומשאירים את $C$, כי $6>5$. לתת־העץ של השורש יש כעת $<<4 + 5>>$ טעויות, פחות מ־11, ולכן הוא נשאר, עם $<<pruned[0]>>$ עלים.

  why_prune:
    prompt:
      en: Why grow a large tree and prune it, when we could stop as soon as no split lowers the impurity?
      he: מדוע בונים עץ גדול וגוזמים אותו, במקום לעצור ברגע שאף פיצול אינו מקטין את חוסר ההומוגניות?
    options:
      a: {en: Pruning lowers the training error further., he: הגיזום מקטין עוד יותר את שגיאת האימון.}
      b: {en: A split that gains nothing may open the way to splits that gain much., he: פיצול שאינו מועיל כשלעצמו עשוי לאפשר פיצולים מועילים מאוד אחריו.}
      c: {en: Growing and pruning is sure to find the best tree of each size., he: בנייה וגיזום מבטיחים את העץ הטוב ביותר מכל גודל.}
      d: {en: It takes less computation., he: כך נדרשים פחות חישובים.}
    expect: b
    mistakes:
      training_error:
        answer: a
        hint: {en: 'Can one leaf fit the training samples better than the two that it replaces?', he: 'האם עלה אחד יכול להתאים לדגימות האימון טוב יותר משני העלים שהוא מחליף?'}
      optimal:
        answer: c
        hint: {en: Pruning never changes the greedy choice at the root., he: הגיזום אינו מחליף את הפיצול שנבחר בשורש באופן חמדני.}
      cheaper:
        answer: d
        hint: {en: 'Which way builds more nodes? Try both on the XOR of two bits.', he: 'באיזו דרך נבנים יותר צמתים? נסו את שתיהן על פונקציית XOR של שני ביטים.'}
    solution:
      en: A greedy step sees only one split ahead. For the XOR of two bits no first split helps, yet a tree of depth 2 is perfect.
      he: צעד חמדני רואה רק פיצול אחד קדימה. בפונקציית XOR של שני ביטים אף פיצול ראשון אינו מועיל, ובכל זאת עץ בעומק 2 אינו טועה כלל.

  true_of_trees:
    prompt:
      en: Which statements about decision trees are true? Give all that apply.
      he: אילו מהטענות הבאות על עצי החלטה נכונות? רשמו את כל הנכונות.
    options:
      a: {en: The features must be normalised first., he: חובה לנרמל תחילה את המאפיינים.}
      b: {en: 'A prediction is fast, as it follows one path from the root.', he: 'החיזוי מהיר, כי הוא עובר במסלול אחד מהשורש.'}
      c: {en: 'A deep tree tends to overfit, and averaging many trees helps.', he: 'עץ עמוק נוטה להתאמת יתר, ומיצוע של עצים רבים מסייע.'}
      d: {en: One small tree is easier to interpret than an ensemble of trees., he: קל יותר לפרש עץ קטן אחד מאשר שילוב של עצים רבים.}
      e: {en: 'The method cannot be adapted to categorical features, such as colour.', he: 'אי אפשר להתאים את השיטה למאפיינים קטגוריים, כמו צבע.'}
    expect: [b, c, d]
    hint:
      en: Follow one sample from the root to its leaf. What does each node need to know, and how much would a new sample change the tree?
      he: עקבו אחר דגימה אחת מהשורש ועד העלה. מה כל צומת צריך לדעת, ועד כמה היה העץ משתנה על מדגם אחר?
    mistakes:
      normalised:
        answer: [a, b, c, d]
        hint: {en: 'A node looks at one feature at a time. Does its scale change which splits are possible?', he: 'צומת בוחן מאפיין אחד בכל פעם. האם קנה המידה שלו משנה את הפיצולים האפשריים?'}
      categorical:
        answer: [b, c, d, e]
        hint: {en: 'A node needs only a question with a yes or no answer. Must it be about a number?', he: 'צומת זקוק רק לשאלה שתשובתה כן או לא. האם היא חייבת לעסוק במספר?'}
    solution:
      en: All but the first and the last. A split depends only on the order of the values, and a node can just as well ask about a category.
      he: כולן חוץ מהראשונה ומהאחרונה. הפיצול תלוי רק בסדר הערכים, וצומת יכול באותה מידה לשאול על שייכות לקטגוריה.
