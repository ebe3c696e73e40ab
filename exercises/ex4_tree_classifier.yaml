title: {en: Growing a classification tree, he: בניית עץ סיווג}

theory:
  en: |
    A **classification tree** is grown from its root down. Each node takes the split $x_j\leq t$ with the least Gini score, sends
    the samples that meet it to the left and the others to the right, and lets each side grow in the same way. If the shares of the
    classes on a side are $p_c$, then

    $$G=1-\sum_c p_c^2,\qquad\text{score}=\frac{N_L}{N}G_L+\frac{N_R}{N}G_R .$$

    A node that is not split is a **leaf**, and predicts the most frequent label among its samples. The root has **depth** 0, its
    children have depth 1, and so on. The greatest depth allowed is a hyper-parameter.
  he: |
    **עץ סיווג** בונים מהשורש כלפי מטה. בכל צומת בוחרים את הפיצול $x_j\leq t$ שציון ג׳יני שלו הוא הנמוך ביותר. הדגימות שמקיימות
    את התנאי פונות שמאלה והשאר ימינה, ובכל צד ממשיכים באותו אופן. אם שיעורי המחלקות באחד הצדדים הם $p_c$, אז

    $$G=1-\sum_c p_c^2,\qquad\text{score}=\frac{N_L}{N}G_L+\frac{N_R}{N}G_R .$$

    צומת שאינו מפוצל נקרא **עלה**, והוא חוזה את התגית השכיחה בין הדגימות שלו. השורש נמצא ב**עומק** 0, בניו בעומק 1, וכן הלאה.
    העומק המרבי המותר הוא היפר־פרמטר.

statement:
  en: |
    You will grow one tree by hand, and then write a classifier that grows any. Every threshold lies midway between two neighbouring
    values of its feature, among the samples of its own node. You may reuse your code from `ex4_trees`, but not scikit-learn.
  he: |
    בתרגיל זה תבנו עץ אחד ידנית, ואחר כך תממשו מסווג שבונה עץ לכל מדגם. כל סף נמצא באמצע בין שני ערכים סמוכים של המאפיין,
    מבין הדגימות שבאותו צומת. מותר להיעזר בקוד שכתבתם בתרגיל `ex4_trees`, אך לא ב־scikit-learn.

datasets:
  D:
    X: [[1, 1], [2, 5], [1, 6], [2, 2], [4, 1], [6, 2], [5, 5], [7, 6]]
    y: [0, 0, 0, 0, 1, 1, 2, 2]
    caption: {en: Eight samples of three classes, he: שמונה דגימות משלוש מחלקות}

figures:
  - caption: {en: The sample., he: המדגם.}
    x_label: $x_1$
    y_label: $x_2$
    equal_axes: true
    series:
      - &class_0 {kind: points, x: 'D.X[D.y == 0, 0]', y: 'D.X[D.y == 0, 1]', label: $y=0$}
      - &class_1 {kind: points, x: 'D.X[D.y == 1, 0]', y: 'D.X[D.y == 1, 1]', label: $y=1$}
      - &class_2 {kind: points, x: 'D.X[D.y == 2, 0]', y: 'D.X[D.y == 2, 1]', label: $y=2$}

questions:
  two_thresholds:
    section: {en: '### By hand', he: '### חישוב ידני'}
    points: 2
    prompt:
      en: Grow the tree on the data set `D` until each leaf holds one class. It has two splits. List their thresholds, the root's first.
      he: בנו את העץ על המדגם `D`, עד שבכל עלה תישאר מחלקה אחת. בעץ יש שני פיצולים. רשמו את הספים שלהם, החל מזה של השורש.
    expect: [3, 3.5]
    each_entry: true
    mistakes:
      on_samples:
        answer: [2, 2]
        hint: &on_samples
          en: The thresholds sit on training samples. Put each midway between two neighbouring values.
          he: הספים ממוקמים על דגימות האימון עצמן. מקמו כל סף באמצע בין שני ערכים סמוכים.
      other_order:
        answer: [3.5, 3]
        hint:
          en: Compare the scores of the two splits on the whole sample. The root takes the lower one.
          he: השוו את ציוני שני הפיצולים על המדגם כולו. בשורש בוחרים את הפיצול שציונו נמוך יותר.
    solution:
      en: |
        The split $x_1\leq3$ leaves class 0 alone on the left, and its score is $\frac{4}{8}\cdot0+\frac{4}{8}\cdot\frac{1}{2}=\frac{1}{4}$.
        No other is as low. On the right, $x_2\leq3.5$ parts class 1 from class 2, with a score of 0.
      he: |
        הפיצול $x_1\leq3$ משאיר בצד שמאל את מחלקה 0 לבדה, וציונו $\frac{4}{8}\cdot0+\frac{4}{8}\cdot\frac{1}{2}=\frac{1}{4}$, נמוך מכל
        ציון אחר. בצד ימין, הפיצול $x_2\leq3.5$ מפריד בין מחלקה 1 למחלקה 2, וציונו 0.
    solution_figures:
      - caption: {en: Each leaf is a rectangle., he: לכל עלה מתאים מלבן.}
        x_label: $x_1$
        y_label: $x_2$
        equal_axes: true
        series: [*class_0, *class_1, *class_2, {kind: dashed, x: '[3, 3, np.nan, 3, 8]', y: '[0, 7, np.nan, 3.5, 3.5]'}]

  most_nodes:
    prompt:
      en: At most how many nodes, leaves included, does a tree of depth $k$ have? Write a formula in `k`.
      he: כמה צמתים לכל היותר, כולל העלים, יש בעץ שעומקו $k$? כתבו נוסחה בעזרת `k`.
    symbols: {k: integer 1..12}
    formula: 2^(k + 1) - 1
    mistakes:
      leaves:
        answer: 2^k
        hint: {en: That counts the leaves. Add the nodes above them., he: זהו מספר העלים. הוסיפו את הצמתים שמעליהם.}
      inner:
        answer: 2^k - 1
        hint: {en: A tree of depth 0 has one node. Try your formula on it., he: בעץ שעומקו 0 יש צומת אחד. נסו עליו את הנוסחה שלכם.}
    solution:
      en: Depth $i$ has at most $2^i$ nodes, and $1+2+\dots+2^k=2^{k+1}-1$. Yet a prediction passes through only $k$ splits.
      he: בעומק $i$ יש לכל היותר $2^i$ צמתים, ומתקיים $1+2+\dots+2^k=2^{k+1}-1$. עם זאת, כל חיזוי עובר דרך $k$ פיצולים בלבד.

  leaf_label:
    section:
      en: |
        ### In code

        `X` has shape `(N, d)` and `y` has shape `(N,)`. The labels are any whole numbers, and may be negative. Do not change the arguments.
      he: |
        ### בקוד

        המערך `X` הוא בגודל `(N, d)`, והמערך `y` בגודל `(N,)`. התגיות הן מספרים שלמים כלשהם, גם שליליים. אל תשנו את הארגומנטים.
    prompt:
      en: Return the label that a leaf with the labels `y` predicts. Break a tie as you like.
      he: החזירו את התגית שחוזה עלה שהתגיות בו הן `y`. במקרה של תיקו בחרו כרצונכם.
    function: leaf_label(y)
    inputs: {y: &labels 'rng.choice(np.arange(-3, 9), K, replace=False)[labels(N, K)]', N: 5..15, K: 2..4}
    cases:
      - {y: 'np.array([7, 2, 9, 9, 4])'}
      - {y: 'np.array([5, -2, -2])'}
      - {y: 'np.array([4])', edge: true}
      - {y: 'np.array([6, 3, 3, 6])', edge: true}
    compare:
      by: any_of
      results: |
        values, counts = np.unique(y, return_counts=True)
        values[counts == counts.max()]
    forbid: sklearn
    mistakes:
      position:
        code: np.unique(y, return_counts=True)[1].argmax()
        hint:
          en: '`argmax` gives a position among the counts. Return the label that stands there.'
          he: הפונקציה `argmax` מחזירה מיקום במערך הספירות. החזירו את התגית שנמצאת במיקום הזה.
      median:
        code: np.median(y)
        hint:
          en: Class labels are names, so their order has no meaning. Count them.
          he: תגיות של מחלקות הן שמות בלבד, ואין משמעות לסדר ביניהן. ספרו אותן.
    solution:
      en: '`np.unique` counts labels of any sign, which `np.bincount` does not.'
      he: הפונקציה `np.unique` סופרת גם תגיות שליליות, בשונה מ־`np.bincount`.

  predict_tree:
    points: 2
    prompt:
      en: |
        A tree is either a label, for a leaf, or a dict with four keys: `"j"` is the feature, counted from 0, `"t"` is the threshold, and
        `"left"` and `"right"` are trees. Return the label of each row of `X`, in shape `(N,)`.
      he: |
        עץ מיוצג על ידי תגית, אם הוא עלה, או על ידי מילון בעל ארבעה מפתחות: `"j"` הוא מספר המאפיין, החל מ־0, `"t"` הוא הסף,
        ו־`"left"` ו־`"right"` הם עצים. החזירו את התגית של כל שורה ב־`X`, במערך בגודל `(N,)`.
    function: predict_tree(tree, X)
    inputs:
      tree: grow(rng.integers(-4, 5, (20, d)), 2 * labels(20, 4) - 1, depth)
      X: rng.integers(-8, 9, (N, d)) / 2 + 0.25
      depth: 2..5
      N: 4..30
      d: 2..3
    where: len(set(predict_tree(tree, X))) > 1
    cases:
      - {tree: &small 'dict(j=1, t=2.0, left=5, right=dict(j=0, t=0.5, left=3, right=8))', X: [[4, 1], [0, 3], [1, 4]]}
      - tree: *small
        X: [[4, 2], [0.5, 3]]
        edge: true
        hint: &on_threshold {en: A value that equals the threshold goes left., he: ערך ששווה לסף פונה שמאלה.}
      - tree: int(4)
        N: 3
        edge: true
        hint: {en: The whole tree may be one leaf., he: ייתכן שהעץ כולו הוא עלה אחד.}
    forbid: sklearn
    mistakes:
      swapped:
        code: |
          def label(node, x):
              return label(node["right" if x[node["j"]] <= node["t"] else "left"], x) if isinstance(node, dict) else node
          return [label(tree, x) for x in X]
        hint: {en: The sides are swapped. Small values go left., he: הצדדים הוחלפו. הערכים הקטנים פונים שמאלה.}
      strict:
        code: predict_tree(tree, X + 1e-9)
        hint: *on_threshold
    solution:
      en: Start each row at the root, and step to one child for as long as the node is a dict.
      he: לכל שורה מתחילים בשורש, ועוברים לאחד הבנים כל עוד הצומת הוא מילון.

  TreeClassifier:
    points: 5
    prompt:
      en: |
        Write the classifier as a class, made by `TreeClassifier(depth)`. Its `fit(X, y)` grows the tree, and need not return anything. Its
        `predict(X)` takes shape `(M, d)` and returns the labels, in shape `(M,)`.

        A node is a leaf if it lies at depth `depth`, if its samples all have one label, or if they all have the same features.
        Split every other node, even if no split lowers the impurity. Break ties, between splits or between labels, as you like.
      he: |
        ממשו את המסווג כמחלקת פייתון, שנוצרת בקריאה `TreeClassifier(depth)`. המתודה `fit(X, y)` בונה את העץ, ואינה חייבת להחזיר
        דבר. המתודה `predict(X)` מקבלת מערך בגודל `(M, d)` ומחזירה את התגיות, במערך בגודל `(M,)`.

        צומת הוא עלה אם הוא נמצא בעומק `depth`, אם לכל הדגימות שלו אותה תגית, או אם לכולן אותם מאפיינים. כל צומת אחר יש לפצל,
        גם אם אף פיצול אינו מקטין את חוסר ההומוגניות. במקרה של תיקו, בין פיצולים או בין תגיות, בחרו כרצונכם.
    methods: [__init__(depth), 'fit(X, y)', predict(X)]
    run: |
      model = TreeClassifier(depth)
      model.fit(X, y)
      model.predict(T)
    inputs:
      X: rng.integers(-9, 10, (N, d)).astype(float)
      y: *labels
      # Never on a threshold, and on both sides of the middle between two whole numbers.
      T: rng.integers(-18, 18, (M, d)) / 2 + 0.25
      depth: 2..4
      N: 8..30
      M: 5..60
      d: 2..3
      K: 2..3
    cases:
      - {X: [[1, 4], [2, 1], [5, 2], [6, 6], [8, 5]], y: 'np.array([3, 3, 7, -1, -1])', T: [[3.4, 1], [3.6, 1], [7, 7]], depth: 2}
      - {X: [[1], [2], [3], [4], [5], [6], [7], [8]], y: 'np.array([1, 0, 0, 0, 1, 0, 1, 1])', T: X.copy(), depth: 1}
      - {X: [[1], [2], [3], [4], [5], [6], [7]], y: 'np.array([0, 0, 0, 1, 0, 1, 2])', T: X.copy(), depth: 1}
      - {N: 30, M: 60, depth: 3, K: 3}
      - {depth: 0, M: 2, edge: true}
      - {X: [[0], [2]], y: 'np.array([5, 7])', T: [[1]], depth: 1, edge: true, hint: *on_threshold}
      - X: [[0, 0], [0, 1], [1, 0], [1, 1]]
        y: np.array([0, 1, 1, 0])
        T: X.copy()
        depth: 2
        edge: true
        hint: &no_gain
          en: Split even if no split lowers the impurity. The next split may then do so.
          he: פצלו גם אם אף פיצול אינו מקטין את חוסר ההומוגניות. ייתכן שהפיצול הבא יקטין אותו.
      - X: [[1, 2], [1, 2], [1, 2], [4, 2]]
        y: np.array([3, 8, 8, 3])
        T: [[0, 0], [5, 5]]
        depth: 3
        edge: true
        hint:
          en: Three samples have the same features, so no split parts them. Their node must be a leaf.
          he: לשלוש דגימות יש אותם מאפיינים, ולכן אף פיצול אינו מפריד ביניהן. הצומת שלהן חייב להיות עלה.
    compare:
      by: any_of
      each: |
        classes = np.unique(y)
        def possible(X, y, depth):
            """For each point and class, whether some way of breaking the ties predicts that class there."""
            splits = splits_of(X) if depth and len(set(y)) > 1 else []
            if not splits:
                counts = (y[:, None] == classes).sum(axis=0)
                return np.tile(counts == counts.max(), (len(T), 1))
            scores = [score(y, X[:, j] <= t) for j, t in splits]
            best = [(T[:, [j]] <= t, X[:, j] <= t) for (j, t), s in zip(splits, scores) if s <= min(scores) + 1e-9]
            return np.any([np.where(goes, possible(X[left], y[left], depth - 1), possible(X[~left], y[~left], depth - 1))
                           for goes, left in best], axis=0)
        [classes[row] for row in possible(X, y, depth)]
    forbid: sklearn
    mistakes:
      one_more_level:
        code: |
          class TreeClassifier(TreeClassifier):
              def fit(self, X, y):
                  self.tree = grow(X, y, self.depth + 1)
        hint: {en: The tree is one level too deep. The root has depth 0., he: העץ עמוק מדי ברמה אחת. השורש נמצא בעומק 0.}
      one_split:
        code: |
          class TreeClassifier(TreeClassifier):
              def fit(self, X, y):
                  self.tree = grow(X, y, min(self.depth, 1))
        hint:
          en: Only the root is split. Grow a tree on each side, from that side's samples.
          he: רק השורש מפוצל. בנו עץ בכל אחד מהצדדים, מהדגימות של אותו צד.
      unweighted:
        code: |
          def grow_unweighted(X, y, depth):
              if depth == 0 or len(set(y)) == 1 or not splits_of(X):
                  return leaf_label(y)
              j, t = min(splits_of(X), key=lambda s: gini(y[X[:, s[0]] <= s[1]]) + gini(y[X[:, s[0]] > s[1]]))
              left = X[:, j] <= t
              return dict(j=j, t=t, left=grow_unweighted(X[left], y[left], depth - 1), right=grow_unweighted(X[~left], y[~left], depth - 1))
          class TreeClassifier(TreeClassifier):
              def fit(self, X, y):
                  self.tree = grow_unweighted(X, y, self.depth)
        hint:
          en: Weight each side by its share of the samples.
          he: שקללו כל צד לפי חלקו בדגימות.
    solution:
      en: |
        Growing is recursive. A node that must stop returns its label. Any other finds its best split, and calls the same function on
        each side with one level less to spend. `predict` is `predict_tree` on the result.
      he: |
        הבנייה רקורסיבית. בצומת שבו יש לעצור מחזירים את התגית שלו. בכל צומת אחר מוצאים את הפיצול הטוב ביותר, וקוראים לאותה פונקציה
        על כל צד, עם עומק קטן ב־1. המתודה `predict` מפעילה את `predict_tree` על העץ שהתקבל.

  deeper:
    section: {en: '### Depth', he: '### עומק העץ'}
    prompt:
      en: We raise `depth` and grow the tree again on the same sample, breaking ties as before. Which statements always hold? Give all that apply.
      he: מגדילים את `depth` ובונים שוב את העץ על אותו מדגם, עם אותן הכרעות במקרי תיקו. אילו מהטענות הבאות נכונות תמיד? רשמו את כל הנכונות.
    options:
      a: {en: The number of training errors does not grow., he: מספר הטעויות על מדגם האימון אינו גדל.}
      b: {en: The number of test errors does not grow., he: מספר הטעויות על מדגם המבחן אינו גדל.}
      c: {en: 'If the root was split, its split stays the same.', he: 'אם השורש פוצל, הפיצול שלו אינו משתנה.'}
      d: {en: A depth that is large enough leaves no training error., he: בעומק גדול מספיק לא נותרות טעויות על מדגם האימון.}
    expect: [a, c]
    hint:
      en: Ask what a node knows about the levels below it, and what a split does to the errors of a leaf.
      he: שאלו מה ידוע בצומת על הרמות שמתחתיו, וכיצד משפיע פיצול של עלה על מספר הטעויות בו.
    mistakes:
      always_fits:
        answer: [a, c, d]
        hint:
          en: What happens to two samples with the same features and different labels?
          he: מה קורה לשתי דגימות שיש להן אותם מאפיינים ותגיות שונות?
      generalises:
        answer: [a, b, c]
        hint: {en: A deep tree can fit the noise in the sample., he: עץ עמוק עלול להתאים גם לרעש שבמדגם.}
    solution:
      en: |
        A greedy node does not look ahead, so a deeper tree only splits the leaves of the shallower one, and each new leaf's label is at
        least as good on its samples as the old one. Test errors may grow, and equal samples with different labels are never parted.
      he: |
        בבנייה חמדנית לא מסתכלים קדימה, ולכן העץ העמוק רק מפצל את העלים של העץ הקודם, והתגית של כל עלה חדש מתאימה לדגימות שלו לפחות
        כמו התגית הקודמת. מספר הטעויות על מדגם המבחן עלול לגדול, ודגימות זהות בעלות תגיות שונות לעולם אינן מופרדות.
