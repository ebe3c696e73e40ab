title: {en: AdaBoost, he: שילוב חזאים בשיטת AdaBoost}

theory:
  en: |
    **AdaBoost** builds a strong classifier out of weak ones, each trained on what the earlier ones got wrong. Labels are
    $\pm1$, and each sample has a weight, at first $w_i=1/N$. Round $m$ picks the classifier $h_m$ with the least
    **weighted error** $\varepsilon_m$, and gives it the coefficient $\alpha_m$:

    $$\varepsilon_m=\sum_{i:\,h_m(\boldsymbol{x}_i)\neq y_i}w_i,\qquad
    \alpha_m=\frac{1}{2}\ln\frac{1-\varepsilon_m}{\varepsilon_m} .$$

    Then the weights are updated, and divided by the $Z_m$ that makes them add up to 1. The final classifier is a weighted vote:

    $$w_i\leftarrow\frac{w_i\,e^{-\alpha_m y_i h_m(\boldsymbol{x}_i)}}{Z_m},\qquad
    h(\boldsymbol{x})=\operatorname{sign}\left(\sum_m\alpha_m h_m(\boldsymbol{x})\right) .$$
  he: |
    אלגוריתם **AdaBoost** בונה מסווג חזק ממסווגים חלשים, שכל אחד מהם מתמקד בטעויות של קודמיו. התגיות הן $\pm1$, ולכל
    דגימה יש משקל, שערכו ההתחלתי $w_i=1/N$. בסבב $m$ בוחרים את המסווג $h_m$ ש**השגיאה המשוקללת** שלו, $\varepsilon_m$,
    היא הקטנה ביותר, ונותנים לו את המקדם $\alpha_m$:

    $$\varepsilon_m=\sum_{i:\,h_m(\boldsymbol{x}_i)\neq y_i}w_i,\qquad
    \alpha_m=\frac{1}{2}\ln\frac{1-\varepsilon_m}{\varepsilon_m} .$$

    אחר כך מעדכנים את המשקלים, ומחלקים אותם בקבוע $Z_m$ כך שסכומם יהיה 1. המסווג הסופי הוא הצבעה משוקללת של המסווגים החלשים:

    $$w_i\leftarrow\frac{w_i\,e^{-\alpha_m y_i h_m(\boldsymbol{x}_i)}}{Z_m},\qquad
    h(\boldsymbol{x})=\operatorname{sign}\left(\sum_m\alpha_m h_m(\boldsymbol{x})\right) .$$

statement:
  en: |
    Our weak classifiers are **stumps**. The stump `(j, t, s)` predicts $s$ where $x_j>t$, and $-s$ elsewhere. The feature
    $j$ is counted from 0, the sign $s$ is $\pm1$, and the threshold $t$ is any finite number. It may lie beyond all the
    samples, so a constant classifier is a stump too.

    In the functions, `X` has shape `(N, d)`, and `y` and `w` have shape `(N,)`. The weights are positive and add up to 1.
    Do not change the inputs, and do not use scikit-learn.
  he: |
    המסווגים החלשים שלנו הם **גדמים** (stumps). הגדם `(j, t, s)` חוזה $s$ כאשר $x_j>t$, ואחרת $-s$. המאפיין $j$ ממוספר
    מ־0, הסימן $s$ הוא $\pm1$, והסף $t$ הוא מספר סופי כלשהו. הסף יכול להימצא גם מחוץ לטווח הדגימות, ולכן גם מסווג קבוע הוא גדם.

    בפונקציות, המערך `X` הוא בגודל `(N, d)`, והמערכים `y` ו־`w` בגודל `(N,)`. המשקלים חיוביים וסכומם 1.
    אל תשנו את הקלט, ואל תשתמשו ב־scikit-learn.

datasets:
  D:
    x: [1, 2, 3, 4, 5, 6]
    y: [1, 1, -1, -1, -1, 1]

figures:
  - caption: {en: No single stump classifies this sample correctly., he: אף גדם לבדו אינו מסווג נכון את כל המדגם.}
    x_label: $x$
    y_label: $y$
    y_range: [-1.5, 1.5]
    series:
      - {kind: points, x: 'D.x[D.y > 0]', y: 'D.y[D.y > 0]'}
      - {kind: points, x: 'D.x[D.y < 0]', y: 'D.y[D.y < 0]'}

questions:
  first_error:
    section: {en: '### By hand', he: '### חישוב ידני'}
    prompt:
      en: Find the best stump for the sample in the first round. What is its weighted error $\varepsilon_1$?
      he: מצאו את הגדם הטוב ביותר עבור המדגם בסבב הראשון. מהי השגיאה המשוקללת שלו, $\varepsilon_1$?
    expect: 1/6
    mistakes:
      counted:
        answer: 1
        hint: {en: 'Add up the weights of the mistakes, not their number.', he: 'סכמו את המשקלים של הטעויות במקום לספור אותן.'}
      one_sign:
        answer: 1/3
        hint:
          en: A stump may face either way. Try both signs at each threshold.
          he: גדם יכול לפנות לכל אחד משני הכיוונים. נסו את שני הסימנים בכל סף.
    solution:
      en: The stump that predicts $+1$ up to $x=2.5$ and $-1$ beyond errs only at $x=6$, so $\varepsilon_1=<<first_error>>$.
      he: הגדם שחוזה $+1$ עד $x=2.5$ ו־$-1$ מעבר לו טועה רק ב־$x=6$, ולכן $\varepsilon_1=<<first_error>>$.

  second_weights:
    prompt:
      en: List the six weights after the first round, in the order of the table.
      he: רשמו את ששת המשקלים לאחר הסבב הראשון, לפי הסדר שבטבלה.
    expect: 1/10·[1, 1, 1, 1, 1, 5]
    from: np.where(D.x == 6, 1 - first_error, first_error) / (1 + 4 * first_error)
    mistakes:
      not_normalised:
        code: np.where(D.x == 6, 5**0.5, 5**-0.5) / 6
        hint: &normalise
          en: The weights must add up to 1. Divide them by their sum.
          he: סכום המשקלים צריך להיות 1. חלקו אותם בסכומם.
      wrong_way:
        answer: 1/26·[5, 5, 5, 5, 5, 1]
        hint: &wrong_way
          en: The samples that were misclassified must gain weight. Check the sign in the exponent.
          he: המשקל של דגימות שסווגו לא נכון צריך לגדול. בדקו את הסימן במעריך.
      no_half:
        answer: 1/30·[1, 1, 1, 1, 1, 25]
        hint: &no_half
          en: With this update rule, $\alpha$ has a factor $\frac{1}{2}$ before the logarithm.
          he: בכלל העדכון הזה, בנוסחה של $\alpha$ מופיע הגורם $\frac{1}{2}$ לפני הלוגריתם.
    solution:
      en: |
        Here $e^{\alpha_1}=\sqrt{5}$. The one mistake is multiplied by $\sqrt{5}$ and the rest are divided by it, so it ends up
        five times as heavy as each of them: $<<second_weights, row=True>>$.
      he: |
        כאן $e^{\alpha_1}=\sqrt{5}$. משקל הטעות היחידה מוכפל ב־$\sqrt{5}$ ושאר המשקלים מחולקים בו, ולכן הוא גדול כעת פי
        חמישה מכל משקל אחר: $<<second_weights, row=True>>$.

  first_alphas:
    points: 2
    prompt:
      en: Carry out the second round too, and give $[\alpha_1,\alpha_2]$.
      he: בצעו גם את הסבב השני, ורשמו את $[\alpha_1,\alpha_2]$.
    expect: [0.804719, 0.693147]
    each_entry: true
    from:
      - np.log((1 - first_error) / first_error) / 2
      - np.log(np.sum(second_weights[2:]) / np.sum(second_weights[:2])) / 2
    mistakes:
      no_half: {answer: [1.609438, 1.386294], hint: *no_half}
      base_ten:
        answer: [0.349485, 0.301030]
        hint: &natural_log
          en: The logarithm is the natural one.
          he: הלוגריתם הוא הלוגריתם הטבעי.
      unweighted:
        answer: [0.804719, 0.346574]
        hint:
          en: In the second round, measure the error with the new weights.
          he: בסבב השני יש למדוד את השגיאה לפי המשקלים החדשים.
    solution:
      en: |
        Now $x=6$ is too heavy to miss. The best stump predicts $+1$ only beyond $x=5.5$, and errs at $x=1$ and $x=2$, so
        $\varepsilon_2=<<second_weights[:2].sum()>>$. Hence $\alpha_1=\frac{1}{2}\ln 5\approx<<first_alphas[0], 4>>$ and
        $\alpha_2=\frac{1}{2}\ln 4\approx<<first_alphas[1], 4>>$. A third round adds the constant $+1$, and then all six are right.
      he: |
        כעת משקל הדגימה $x=6$ גדול כל כך, שלא משתלם לטעות בה. הגדם הטוב ביותר חוזה $+1$ רק מעבר ל־$x=5.5$, וטועה ב־$x=1$ וב־$x=2$, ולכן
        $\varepsilon_2=<<second_weights[:2].sum()>>$. מכאן $\alpha_1=\frac{1}{2}\ln 5\approx<<first_alphas[0], 4>>$
        ו־$\alpha_2=\frac{1}{2}\ln 4\approx<<first_alphas[1], 4>>$. סבב שלישי מוסיף את המסווג הקבוע $+1$, ואז כל שש הדגימות מסווגות נכון.
    solution_figures:
      - caption: {en: The weighted vote after three rounds has the sign of every label., he: 'לאחר שלושה סבבים, סימן ההצבעה המשוקללת מתאים לכל התגיות.'}
        x_label: $x$
        code: |
          t = np.linspace(0.5, 6.5, 241)
          vote = sum(a * stump_predict(t[:, None], h) for h, a in zip(*adaboost(D.x[:, None], D.y, 3)))
        series:
          - {kind: points, x: D.x, y: D.y}
          - {x: t, y: vote, label: $\sum_m\alpha_m h_m(x)$}

  best_stump:
    section: {en: '### The algorithm', he: '### האלגוריתם'}
    points: 3
    prompt:
      en: Return a stump `(j, t, s)` with the least weighted error. If several tie, return any of them. A feature may have repeated values.
      he: החזירו גדם `(j, t, s)` שהשגיאה המשוקללת שלו מזערית. כל גדם אופטימלי יתקבל. ערכים של מאפיין עשויים לחזור על עצמם.
    function: best_stump(X, y, w)
    forbid: sklearn
    inputs:
      X: array(N, d).round(choice(0, 2)) + 0.0
      y: &signs 2 * labels(N, 2) - 1
      w: &weights (rng.multinomial(100 - N, rng.dirichlet(np.ones(N))) + 1) / 100
      N: 5..25
      d: 2..4
    draws: {public: 6, hidden: 10}
    cases:
      - X: [[1], [2], [3], [4], [5]]
        y: [1, 1, -1, -1, 1]
        w: [0.05, 0.1, 0.25, 0.2, 0.4]
      - X: [[1], [2], [3], [4]]
        y: [1, -1, -1, -1]
        w: [0.25, 0.25, 0.25, 0.25]
      - X: [[0, 1], [0, 2], [0, 3], [0, 4]]
        y: [-1, -1, 1, 1]
        w: [0.1, 0.2, 0.3, 0.4]
      - {X: [[1], [1.01], [1.02], [1.03]], y: [-1, -1, -1, 1], w: [0.25, 0.25, 0.25, 0.25], hidden: true}
      - X: [[1], [2], [3]]
        y: [1, -1, 1]
        w: [0.4, 0.2, 0.4]
        edge: true
        hint: &constant_stump
          en: Here a constant classifier is best. Try also a threshold beyond all the samples.
          he: כאן המסווג הטוב ביותר הוא קבוע. נסו גם סף שמחוץ לטווח הדגימות.
      - {X: [[1], [2], [3]], y: [-1, 1, -1], w: [0.4, 0.2, 0.4], edge: true, hint: *constant_stump}
    compare:
      by: objective
      result: [j, t, s]
      minimise: w @ (np.where(X[:, int(j)] > t, s, -s) != y)
      holds:
        - that: j in range(X.shape[1]) and s in (-1, 1)
          hint: &stump_form
            en: A stump is a feature's index (from 0), a threshold and a sign of $\pm1$, in this order.
            he: גדם מורכב מאינדקס של מאפיין (החל מ־0), מסף ומסימן $\pm1$, לפי הסדר הזה.
    hint:
      en: Weigh each mistake by `w`, and try every feature and both signs. A sample at the threshold gets $-s$, and equal values cannot be split.
      he: שקללו כל טעות לפי `w`, ונסו את כל המאפיינים ואת שני הסימנים. דגימה שנמצאת על הסף מקבלת $-s$, ואי אפשר להפריד בין ערכים שווים.
    solution:
      en: |
        The error changes only when the threshold crosses a sample, so it is enough to try the samples' own values, with both
        signs. The largest value gives the two constant classifiers.
      he: |
        השגיאה משתנה רק כאשר הסף חוצה דגימה, ולכן די לנסות את ערכי הדגימות עצמן, עם שני הסימנים. הערך הגדול ביותר נותן את
        שני המסווגים הקבועים.

  reweight:
    points: 2
    prompt:
      en: |
        `predicted`, of shape `(N,)`, holds one classifier's predictions, and its weighted error is strictly between 0 and 1.
        Return the pair `(alpha, new_w)`: its coefficient, and the updated weights, which add up to 1.
      he: |
        המערך `predicted`, שגודלו `(N,)`, מכיל את החיזויים של מסווג אחד, והשגיאה המשוקללת שלו גדולה מ־0 וקטנה מ־1.
        החזירו את הזוג `(alpha, new_w)`: המקדם של המסווג, והמשקלים המעודכנים, שסכומם 1.
    function: reweight(w, y, predicted)
    inputs: {w: *weights, y: *signs, predicted: 'y * rng.choice([1, 1, -1], N)', N: 4..15}
    where: 0 < w @ (predicted != y) < 0.45
    cases: [{w: [0.5, 0.2, 0.3], y: [1, -1, 1], predicted: [-1, 1, 1], N: 3, edge: true}]
    mistakes:
      not_normalised:
        code: |
          alpha = reweight(w, y, predicted)[0]
          alpha, w * np.exp(-alpha * y * predicted)
        hint: *normalise
      wrong_way:
        code: |
          alpha = reweight(w, y, predicted)[0]
          w = w * np.exp(alpha * y * predicted)
          alpha, w / w.sum()
        hint: *wrong_way
      no_half:
        code: |
          alpha = 2 * reweight(w, y, predicted)[0]
          w = w * np.exp(-alpha * y * predicted)
          alpha, w / w.sum()
        hint: *no_half
      base_two:
        code: |
          alpha = reweight(w, y, predicted)[0] / np.log(2)
          w = w * np.exp(-alpha * y * predicted)
          alpha, w / w.sum()
        hint: *natural_log
      unweighted:
        code: |
          alpha = np.log(1 / np.mean(predicted != y) - 1) / 2
          w = w * np.exp(-alpha * y * predicted)
          alpha, w / w.sum()
        hint:
          en: The error is the total weight of the mistakes, not their share of the samples.
          he: השגיאה היא המשקל הכולל של הטעויות, ולא חלקן היחסי במדגם.
    solution:
      en: The product $y_i h(\boldsymbol{x}_i)$ is $+1$ on a right prediction and $-1$ on a wrong one, so one line updates both.
      he: המכפלה $y_i h(\boldsymbol{x}_i)$ שווה ל־$+1$ בחיזוי נכון ול־$-1$ בחיזוי שגוי, ולכן שורה אחת מטפלת בשני המקרים.

  adaboost:
    points: 3
    prompt:
      en: |
        Run exactly `rounds` rounds, and return the pair `(stumps, alphas)`: a list of the triples `(j, t, s)` and a list of
        their coefficients, in order. Break ties as you like. Assume that no single stump is right on every sample.
      he: |
        הריצו בדיוק `rounds` סבבים, והחזירו את הזוג `(stumps, alphas)`: רשימה של השלשות `(j, t, s)` ורשימה של המקדמים
        שלהן, לפי הסדר. במקרה של תיקו בחרו כרצונכם. הניחו שאף גדם אינו מסווג נכון את כל הדגימות.
    function: adaboost(X, y, rounds)
    forbid: sklearn
    inputs: {X: 'array(N, d)', y: *signs, N: 6..16, d: 1..3, rounds: 3..6}
    where: np.any(stump_predict(X, best_stump(X, y, np.ones(N) / N)) != y)
    draws: {public: 3, hidden: 4}
    compare:
      by: property
      result: [stumps, alphas]
      slack: 1e-5
      # The student's own rounds are replayed, so every fair tie-break passes.
      holds:
        - that: all(j in range(X.shape[1]) and s in (-1, 1) for j, _, s in stumps)
          hint: *stump_form
        - that: |
            right = np.array([y * np.where(X[:, int(j)] > t, s, -s) for j, t, s in stumps])
            rivals = np.vstack([y * np.where(x > x[:, None], 1, -1) for x in X.T])
            w, shortfalls = np.ones(len(y)) / len(y), []
            for row in right:
                shortfalls.append(np.abs(rivals @ w).max() - row @ w)
                w = w / (1 + row * (row @ w))
            np.array(shortfalls) <= 0
          hint:
            en: One of your stumps is not the best for the weights of its round. Does each round pass its new weights on?
            he: אחד הגדמים שלכם אינו הטוב ביותר עבור המשקלים של הסבב שלו. האם כל סבב מעביר הלאה את המשקלים החדשים?
        - that: |
            right = np.array([y * np.where(X[:, int(j)] > t, s, -s) for j, t, s in stumps])
            w, due = np.ones(len(y)) / len(y), []
            for row in right:
                due.append(np.arctanh(row @ w))
                w = w / (1 + row * (row @ w))
            np.array(due) == np.array(alphas)
          hint:
            en: The stumps are right but a coefficient is not. Use each round's weighted error, and do not rescale the list.
            he: הגדמים נכונים, אבל אחד המקדמים שגוי. השתמשו בשגיאה המשוקללת של כל סבב, ואל תנרמלו את רשימת המקדמים.
    solution:
      en: Start from equal weights, and alternate `best_stump` and `reweight`. Unlike in bagging, each round must wait for the last.
      he: מתחילים ממשקלים שווים, וקוראים לסירוגין ל־`best_stump` ול־`reweight`. שלא כמו ב־Bagging, כל סבב חייב להמתין לקודמו.

  boosted_predict:
    points: 2
    prompt:
      en: |
        Given `stumps` and `alphas` in that form, return the label $\pm1$ of each row of `X`, in shape `(N,)`. The weighted vote
        is never exactly 0.
      he: |
        בהינתן `stumps` ו־`alphas` במבנה הזה, החזירו את התגית $\pm1$ של כל שורה ב־`X`, במערך בגודל `(N,)`. ההצבעה המשוקללת
        לעולם אינה 0 בדיוק.
    function: boosted_predict(X, stumps, alphas)
    inputs:
      X: array(N, d)
      triples: np.column_stack([integers(rounds, 0, d - 1), vector(rounds, -2, 2), rng.choice([-1, 1], rounds)])
      alphas: vector(rounds, 0.1, 1.5)
      N: 6..30
      d: 2..4
      rounds: 3..7
    where: np.abs(alphas @ [stump_predict(X, (int(j), t, s)) for j, t, s in triples]).min() > 0.005
    run: |
      stumps = [(int(j), t, int(s)) for j, t, s in triples]
      boosted_predict(X, stumps, alphas.tolist())
    cases:
      - {X: [[0], [2], [4], [6]], triples: [[0, 1, 1], [0, 3, -1], [0, 5, -1]], alphas: [1.2, 0.3, 0.4]}
      - X: [[1], [2], [3]]
        triples: [[0, 2, 1]]
        alphas: [0.7]
        edge: true
        hint: {en: A sample exactly at the threshold gets $-s$., he: דגימה שנמצאת בדיוק על הסף מקבלת $-s$.}
    mistakes:
      equal_votes:
        code: np.sign(sum(stump_predict(X, stump) for stump in stumps))
        hint: {en: Each stump's vote is weighted by its $\alpha$., he: הקול של כל גדם משוקלל במקדם $\alpha$ שלו.}
      no_sign:
        code: np.array(alphas) @ [stump_predict(X, stump) for stump in stumps]
        hint: {en: That is the weighted vote. The label is its sign., he: זוהי ההצבעה המשוקללת. התגית היא הסימן שלה.}
    solution:
      en: Add up the stumps' predictions, each times its coefficient, and take the sign only at the end.
      he: סוכמים את חיזויי הגדמים, כל אחד כפול המקדם שלו, ורק בסוף לוקחים את הסימן.

  normaliser:
    section: {en: '### Why it works', he: '### מדוע זה עובד'}
    prompt:
      en: |
        Suppose that a classifier with weighted error $\varepsilon$ is given an arbitrary coefficient $\alpha$. Write $Z$, the sum of the
        updated weights before they are normalised, as a formula in `epsilon` and `alpha`.
      he: |
        נניח שמסווג ששגיאתו המשוקללת $\varepsilon$ מקבל מקדם $\alpha$ כלשהו. כתבו את $Z$, סכום המשקלים המעודכנים לפני
        הנרמול, כנוסחה בעזרת `epsilon` ו־`alpha`.
    symbols: {epsilon: 0..1, alpha: real}
    formula: (1 - epsilon) exp(-alpha) + epsilon exp(alpha)
    mistakes:
      swapped: {answer: (1 - epsilon) exp(alpha) + epsilon exp(-alpha), hint: *wrong_way}
      only_mistakes:
        answer: 1 - epsilon + epsilon exp(alpha)
        hint:
          en: The weights of the samples that were classified correctly change too.
          he: גם המשקלים של הדגימות שסווגו נכון משתנים.
    solution:
      en: The mistakes weigh $\varepsilon$ in all and the rest $1-\varepsilon$, so $Z=(1-\varepsilon)e^{-\alpha}+\varepsilon e^{\alpha}$.
      he: משקל הטעויות הוא $\varepsilon$ ומשקל שאר הדגימות $1-\varepsilon$, ולכן $Z=(1-\varepsilon)e^{-\alpha}+\varepsilon e^{\alpha}$.

  least_normaliser:
    points: 2
    prompt:
      en: |
        The training error of the vote is at most the product of the $Z_m$, so each should be small. Minimise $Z$ over $\alpha$,
        and write its least value as a formula in `epsilon`.
      he: |
        שגיאת האימון של ההצבעה חסומה על ידי מכפלת הקבועים $Z_m$, ולכן כדאי שכל אחד מהם יהיה קטן. מזערו את $Z$ לפי $\alpha$,
        וכתבו את ערכו המזערי כנוסחה בעזרת `epsilon`.
    symbols: {epsilon: 0..1}
    formula: 2 sqrt(epsilon (1 - epsilon))
    mistakes:
      minimiser:
        answer: 1/2 log((1 - epsilon) / epsilon)
        hint:
          en: That is the best $\alpha$. Substitute it into $Z$.
          he: זהו הערך האופטימלי של $\alpha$. הציבו אותו ב־$Z$.
    solution:
      en: |
        The derivative vanishes where $e^{2\alpha}=(1-\varepsilon)/\varepsilon$, which is AdaBoost's own $\alpha$. There
        $Z=2\sqrt{\varepsilon(1-\varepsilon)}$, less than 1 for any $\varepsilon<\frac{1}{2}$. So while the stumps keep a fixed
        lead over guessing, the bound on the training error falls exponentially.
      he: |
        הנגזרת מתאפסת כאשר $e^{2\alpha}=(1-\varepsilon)/\varepsilon$, וזהו בדיוק המקדם של AdaBoost. שם
        $Z=2\sqrt{\varepsilon(1-\varepsilon)}$, ערך שקטן מ־1 לכל $\varepsilon<\frac{1}{2}$. לכן, כל עוד הגדמים שומרים על יתרון
        קבוע על פני ניחוש, החסם על שגיאת האימון דועך מעריכית.

  what_boosting_does:
    prompt:
      en: Which statement about AdaBoost is true?
      he: איזו מהטענות הבאות על AdaBoost נכונה?
    options:
      a: {en: 'It mainly lowers bias, so it suits classifiers that underfit.', he: 'הוא מקטין בעיקר את ההטיה, ולכן מתאים למסווגים שסובלים מהתאמת חסר.'}
      b: {en: 'It mainly lowers variance, so it suits trees that already have no training error.', he: 'הוא מקטין בעיקר את השונות, ולכן מתאים לעצים ששגיאת האימון שלהם כבר אפס.'}
      c: {en: A sample with a wrong label gradually loses its weight., he: דגימה שהתגית שלה שגויה מאבדת בהדרגה את משקלה.}
      d: {en: 'The best stump of one round is usually the best in the next round, too.', he: הגדם הטוב ביותר בסבב אחד הוא בדרך כלל הטוב ביותר גם בסבב הבא.}
    expect: a
    mistakes:
      variance:
        answer: b
        hint: {en: 'That describes bagging. What is left to reweight when there are no mistakes?', he: 'זהו תיאור של Bagging. אילו משקלים יגדלו כאשר אין טעויות?'}
      noise:
        answer: c
        hint: {en: 'Most stumps disagree with such a label. What does that do to its weight?', he: 'רוב הגדמים חוזים לדגימה כזו את התגית ההפוכה. כיצד זה משפיע על המשקל שלה?'}
      same_stump:
        answer: d
        hint: {en: Compute the error of your first stump under the second round's weights., he: חשבו את השגיאה של הגדם הראשון שמצאתם לפי המשקלים של הסבב השני.}
    solution:
      en: |
        It lowers bias: a vote of stumps draws boundaries that no stump can. After an update, the last stump's error is exactly
        $\frac{1}{2}$, so the next must bring something new. Wrong labels gain weight, which makes AdaBoost sensitive to noise.
      he: |
        הוא מקטין את ההטיה: הצבעה של גדמים יוצרת גבולות החלטה שאף גדם לבדו אינו יכול ליצור. לאחר העדכון, שגיאת הגדם האחרון היא
        בדיוק $\frac{1}{2}$, ולכן בסבב הבא ייבחר גדם אחר. תגיות שגויות צוברות משקל, ומכאן הרגישות של AdaBoost לרעש.
