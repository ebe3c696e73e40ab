title: {en: Losses and their optimal predictors, he: פונקציות הפסד והחזאים האופטימליים שלהן}

theory:
  en: |
    A **loss** $l(\hat{y},y)$ is the price of predicting $\hat{y}$ when the label is $y$. The **risk** of a predictor $h$ is
    its expected loss. The distribution is unknown, so **empirical risk minimisation** (ERM) minimises the average over a sample:

    $$R(h)=\mathbb{E}\left[l(h(x),y)\right],\qquad\hat{R}(h)=\frac{1}{N}\sum_{i=1}^N l(h(x_i),y_i) .$$

    The loss decides what the best prediction is. In classification $y$ takes finitely many values; in regression it is continuous.

    | Loss | $l(\hat{y},y)$ | Its risk | Usual in | Best prediction, given $x$ |
    |---|---|---|---|---|
    | 0-1 | $I\{\hat{y}\neq y\}$ | misclassification rate | classification | the most probable $y$ |
    | $L_1$ | $\vert\hat{y}-y\vert$ | mean absolute error (MAE) | regression | the median of $y$ |
    | $L_2$ | $(\hat{y}-y)^2$ | mean squared error (MSE) | regression | the mean of $y$ |
  he: |
    **פונקציית הפסד** $l(\hat{y},y)$ קובעת את מחירו של החיזוי $\hat{y}$ כשהתגית היא $y$. **הסיכון** של חזאי $h$ הוא תוחלת
    ההפסד שלו. הפילוג אינו ידוע, ולכן בשיטת **מזעור הסיכון האמפירי** (ERM) ממזערים את הממוצע על פני מדגם:

    $$R(h)=\mathbb{E}\left[l(h(x),y)\right],\qquad\hat{R}(h)=\frac{1}{N}\sum_{i=1}^N l(h(x_i),y_i) .$$

    פונקציית ההפסד היא שקובעת מהו החיזוי הטוב ביותר. בבעיית סיווג $y$ מקבל מספר סופי של ערכים, ובבעיית רגרסיה הוא רציף.

    | הפסד | $l(\hat{y},y)$ | הסיכון | מקובל בבעיות | החיזוי האופטימלי בהינתן $x$ |
    |---|---|---|---|---|
    | אפס־אחד | $I\{\hat{y}\neq y\}$ | שיעור טעויות הסיווג | סיווג | הערך הסביר ביותר של $y$ |
    | $L_1$ | $\vert\hat{y}-y\vert$ | שגיאה מוחלטת ממוצעת (MAE) | רגרסיה | החציון של $y$ |
    | $L_2$ | $(\hat{y}-y)^2$ | שגיאה ריבועית ממוצעת (MSE) | רגרסיה | התוחלת של $y$ |

statement:
  en: |
    You will see one sample give three different "best" predictions, and then design predictors for errors of unequal
    cost and for inputs that have several labels at once.
  he: |
    בתרגיל זה תראו כיצד מדגם אחד מוביל לשלושה חיזויים "אופטימליים" שונים. אחר כך תבנו חזאים למצב שבו לטעויות שונות יש
    מחירים שונים, ולמצב שבו לכל קלט יש כמה תגיות בבת אחת.

datasets:
  D:
    y: [4, 1, 16, 1, 3]
    caption: {en: Days that five parcels took to arrive, he: מספר הימים שנדרשו לחמש חבילות להגיע ליעדן}

figures:
  - caption: {en: The two regression losses. They differ most on large errors., he: שתי פונקציות ההפסד לרגרסיה. ההבדל ביניהן בולט בשגיאות גדולות.}
    x_label: $\hat{y}-y$
    y_label: $l$
    code: t = np.linspace(-2.5, 2.5, 101)
    series:
      - {x: t, y: np.abs(t), label: $L_1$}
      - {x: t, y: t ** 2, label: $L_2$}

questions:
  empirical_risks:
    section: {en: '### Three losses', he: '### שלוש פונקציות הפסד'}
    points: 2
    prompt:
      en: |
        Return the three empirical risks of the predictions `y_hat`, in this order: 0-1, $L_1$, $L_2$. Both inputs are
        arrays of whole numbers, of shape `(N,)`.
      he: |
        החזירו את שלושת הסיכונים האמפיריים של החיזויים `y_hat`, לפי הסדר הזה: אפס־אחד, $L_1$, $L_2$. שני הקלטים הם
        מערכים של מספרים שלמים, בגודל `(N,)`.
    function: empirical_risks(y_hat, y)
    inputs: {y_hat: 'integers(N, -2, 3)', y: 'integers(N, -2, 3)', N: 5..20}
    where: (y_hat == y).any() and (y_hat > y + 1).any() and (y_hat < y).any()
    cases:
      - {y_hat: y.copy(), edge: true}
      - {y_hat: [3], y: [-1], edge: true}
    mistakes:
      accuracy:
        code: |
          wrong, l1, l2 = empirical_risks(y_hat, y)
          return 1 - wrong, l1, l2
        hint: &accuracy
          en: The 0-1 risk is the share of wrong predictions. The share of right ones is the accuracy.
          he: הסיכון עם הפסד אפס־אחד הוא שיעור החיזויים השגויים. שיעור החיזויים הנכונים הוא הדיוק.
      summed:
        code: tuple(len(y) * risk for risk in empirical_risks(y_hat, y))
        hint: &summed {en: 'An empirical risk is a mean, so divide by $N$.', he: 'סיכון אמפירי הוא ממוצע, ולכן יש לחלק ב־$N$.'}
      root:
        code: |
          wrong, l1, l2 = empirical_risks(y_hat, y)
          return wrong, l1, np.sqrt(l2)
        hint: &root
          en: The $L_2$ risk is the mean squared error itself, with no square root.
          he: הסיכון עם הפסד $L_2$ הוא השגיאה הריבועית הממוצעת עצמה, בלי שורש.
    solution:
      en: Compute each sample's loss, and average. The mean of a Boolean array is the share of its true entries.
      he: מחשבים את ההפסד של כל דגימה, וממצעים. הממוצע של מערך בוליאני הוא שיעור ערכי האמת שבו.

  constants:
    points: 2
    prompt:
      en: |
        A constant predictor $h(x)=c$ gives every parcel the same estimate. By hand, list the $c$ that ERM picks on the
        sample under the 0-1 loss, under $L_1$ and under $L_2$, in this order.
      he: |
        חזאי קבוע $h(x)=c$ נותן אותה הערכה לכל החבילות. מצאו ידנית את הערך $c$ שממזער את הסיכון האמפירי על המדגם עם הפסד
        אפס־אחד, עם $L_1$ ועם $L_2$, ורשמו את שלושת הערכים לפי הסדר הזה.
    expect: [1, 3, 5]
    each_entry: true
    mistakes:
      swapped:
        answer: [1, 5, 3]
        hint: &swapped
          en: The two regression losses have changed places. Which of them lets one far label pull harder?
          he: החלפתם בין שתי פונקציות ההפסד של הרגרסיה. באיזו מהן תגית רחוקה אחת מושכת חזק יותר?
      unsorted:
        answer: [1, 16, 5]
        hint: &unsorted {en: The median is the middle label only after sorting., he: החציון הוא התגית האמצעית רק לאחר מיון.}
    solution:
      en: |
        The sorted labels are $<<np.sort(D.y), row=True>>$. The most frequent is $<<constants[0]>>$, the median is
        $<<constants[1]>>$ and the mean is $<<constants[2]>>$. The one late parcel drags only the mean.
      he: |
        התגיות הממוינות הן $<<np.sort(D.y), row=True>>$. השכיח הוא $<<constants[0]>>$, החציון $<<constants[1]>>$
        והממוצע $<<constants[2]>>$. החבילה היחידה שהתעכבה מושכת אליה רק את הממוצע.
    solution_figures:
      - caption: {en: The empirical risk of each constant., he: הסיכון האמפירי של כל חזאי קבוע.}
        x_label: $c$
        code: |
          t = np.linspace(0, 10, 101)
          errors = t[:, None] - D.y
        series:
          - {x: t, y: np.abs(errors).mean(axis=1), label: $L_1$}
          - {x: t, y: (errors ** 2).mean(axis=1) / 10, label: $L_2/10$}

  least_risks:
    prompt:
      en: List the empirical risk of each of these three constants, under its own loss, in the same order.
      he: רשמו את הסיכון האמפירי של כל אחד משלושת הקבועים, עם פונקציית ההפסד שלו, באותו סדר.
    expect: [3/5, 18/5, 158/5]
    from:
      - np.mean(D.y != constants[0])
      - np.mean(np.abs(D.y - constants[1]))
      - np.mean((D.y - constants[2]) ** 2)
    mistakes:
      summed: {answer: [3, 18, 158], hint: *summed}
      accuracy: {answer: [2/5, 18/5, 158/5], hint: *accuracy}
      root: {answer: [0.6, 3.6, 5.6214], hint: *root}
    solution:
      en: |
        The first constant misses $<<np.sum(D.y != constants[0])>>$ labels. The absolute errors of the second are
        $<<np.abs(D.y - constants[1]), row=True>>$, and the squared errors of the third are
        $<<(D.y - constants[2]) ** 2, row=True>>$. Averaging gives $<<least_risks, row=True>>$.
      he: |
        הקבוע הראשון טועה ב־$<<np.sum(D.y != constants[0])>>$ תגיות. השגיאות המוחלטות של השני הן
        $<<np.abs(D.y - constants[1]), row=True>>$, והשגיאות הריבועיות של השלישי הן
        $<<(D.y - constants[2]) ** 2, row=True>>$. לאחר מיצוע מתקבל $<<least_risks, row=True>>$.

  best_constant:
    points: 3
    prompt:
      en: |
        Return a number $c$ that minimises the empirical risk of $h(x)=c$. The array `y` has shape `(N,)` and holds whole
        numbers, which may be negative, and `loss` is `"zero_one"`, `"l1"` or `"l2"`. If several are optimal, any will do.
      he: |
        החזירו מספר $c$ שממזער את הסיכון האמפירי של $h(x)=c$. המערך `y` הוא בגודל `(N,)` ומכיל מספרים שלמים, אולי
        שליליים, והפרמטר `loss` הוא `"zero_one"`, `"l1"` או `"l2"`. אם יש כמה ערכים אופטימליים, כל אחד מהם יתקבל.
    function: best_constant(y, loss)
    inputs: {y: 'rng.choice([-7, -4, -1, 0, 2, 3, 9, 20], N)', N: 5..15, loss: 'choice("zero_one", "l1", "l2")'}
    cases:
      - {y: 'np.array([2, -3, 14, -3, 7])', loss: '"zero_one"'}
      - {y: 'np.array([2, -3, 14, -3, 7])', loss: '"l1"'}
      - {y: 'np.array([2, -3, 14, -3, 7])', loss: '"l2"'}
      - {y: 'np.array([9, 5, -2, 9, 0, -6, 1]) + integers(1, -5, 5)', loss: '"zero_one"', hidden: true}
      - {y: 'np.array([9, 5, -2, 9, 0, -6, 1]) + integers(1, -5, 5)', loss: '"l1"', hidden: true}
      - {y: 'np.array([9, 5, -2, 9, 0, -6, 1]) + integers(1, -5, 5)', loss: '"l2"', hidden: true}
      - {N: 1, loss: '"l1"', edge: true}
    compare:
      by: objective
      minimise: 'np.mean({"zero_one": y != result, "l1": np.abs(y - result), "l2": (y - result) ** 2}[loss])'
      gap: 1e-7
    mistakes:
      swapped: {code: 'best_constant(y, {"l1": "l2", "l2": "l1"}.get(loss, loss))', hint: *swapped}
      unsorted: {code: 'y[len(y) // 2] if loss == "l1" else best_constant(y, loss)', hint: *unsorted}
      position:
        code: 'np.unique(y, return_counts=True)[1].argmax() if loss == "zero_one" else best_constant(y, loss)'
        hint:
          en: '`argmax` gives the position of the largest count. Return the label that stands there.'
          he: הפונקציה `argmax` מחזירה את המיקום של הספירה הגדולה ביותר. החזירו את התגית שנמצאת במיקום הזה.
    solution:
      en: The most frequent label, the median or the mean. For $L_1$ and an even $N$, anything between the two middle labels is optimal.
      he: השכיח, החציון או הממוצע. עם $L_1$ ו־$N$ זוגי, כל ערך שבין שתי התגיות האמצעיות הוא אופטימלי.

  l1_predictor:
    points: 2
    prompt:
      en: |
        Given $x>0$, the label is exponential with mean $x$: its density is $\frac{1}{x}e^{-y/x}$ for $y\geq 0$. Write the
        predictor $h^*(x)$ that minimises the $L_1$ risk, as a formula in `x`. The natural logarithm is `log`.
      he: |
        בהינתן $x>0$, התגית מתפלגת מעריכית עם תוחלת $x$, כלומר צפיפותה $\frac{1}{x}e^{-y/x}$ עבור $y\geq 0$. כתבו את
        החזאי $h^*(x)$ שממזער את הסיכון עם הפסד $L_1$, כנוסחה במשתנה `x`. הלוגריתם הטבעי נכתב `log`.
    symbols: {x: positive}
    formula: x log(2)
    mistakes:
      mean:
        answer: x
        hint:
          en: That is the mean, which is optimal for $L_2$. This distribution is not symmetric, so its median lies elsewhere.
          he: זוהי התוחלת, שהיא אופטימלית עבור $L_2$. הפילוג הזה אינו סימטרי, ולכן החציון שלו שונה מהתוחלת.
      rate:
        answer: log(2) / x
        hint: {en: 'Here $x$ is the mean of the distribution, not its rate.', he: 'כאן $x$ הוא התוחלת של הפילוג, ולא הקצב שלו.'}
    solution:
      en: The median is where the distribution function reaches one half. From $1-e^{-h/x}=\frac{1}{2}$ we get $h^*(x)=x\ln 2$.
      he: החציון הוא הנקודה שבה פונקציית הפילוג המצטברת שווה לחצי. מהמשוואה $1-e^{-h/x}=\frac{1}{2}$ מתקבל $h^*(x)=x\ln 2$.

  threshold:
    section: {en: '### Errors of unequal cost', he: '### טעויות במחירים שונים'}
    points: 2
    prompt:
      en: |
        A test flags a patient as ill or clears them. Flagging a healthy patient costs $a>0$, clearing an ill one costs
        $b>0$, and a right decision is free. It is best to flag when the probability of illness is above some threshold.
        Write the threshold alone, not an inequality, as a formula in `a` and `b`.
      he: |
        על סמך בדיקה רפואית יש להכריע אם הנבדק חולה או בריא. אזעקת שווא על נבדק בריא עולה $a>0$, החמצה של חולה עולה $b>0$, והחלטה
        נכונה אינה עולה דבר. כדאי להכריז שהנבדק חולה כאשר ההסתברות למחלה גבוהה מסף מסוים.
        כתבו את הסף עצמו, ולא אי־שוויון, כנוסחה בעזרת `a` ו־`b`.
    symbols: {a: positive, b: positive}
    formula: a / (a + b)
    mistakes:
      reversed:
        answer: b / (a + b)
        hint:
          en: When a missed illness is very costly, should the test flag more readily or less?
          he: כשהחמצה של מחלה יקרה מאוד, האם הסף להכרזה צריך לרדת או לעלות?
      odds:
        answer: a / b
        hint:
          en: That bounds the odds $p/(1-p)$. Go on and solve for $p$.
          he: זהו הסף על היחס $p/(1-p)$. המשיכו וחלצו את $p$.
      half:
        answer: 1/2
        hint: &ignores_costs
          en: Picking the most probable class is optimal when all errors cost the same. Compare the expected costs of the decisions.
          he: בחירת המחלקה הסבירה ביותר אופטימלית כשכל הטעויות עולות אותו מחיר. השוו את תוחלות המחיר של ההחלטות.
    solution:
      en: If the probability of illness is $p$, flagging costs $a(1-p)$ on average and clearing costs $bp$. Flagging is cheaper when $p>\frac{a}{a+b}$.
      he: אם ההסתברות למחלה היא $p$, תוחלת המחיר של הכרזה היא $a(1-p)$, ושל הימנעות ממנה $bp$. ההכרזה משתלמת כאשר $p>\frac{a}{a+b}$.

  decide:
    points: 3
    prompt:
      en: |
        There are $C$ classes, numbered from 0. Row `i` of `P`, of shape `(N, C)`, holds their probabilities for sample `i`.
        In `cost`, of shape `(C, C)`, `cost[j, k]` is the price of **predicting** `j` when the **truth** is `k`. Return, in
        shape `(N,)`, each sample's prediction of least expected cost. Break ties as you like.
      he: |
        נתונות $C$ מחלקות, הממוספרות מ־0. שורה `i` במערך `P`, שגודלו `(N, C)`, מכילה את הסתברויות המחלקות עבור דגימה `i`.
        במערך `cost`, שגודלו `(C, C)`, האיבר `cost[j, k]` הוא המחיר של **חיזוי** `j` כשהמחלקה **האמיתית** היא `k`. החזירו,
        במערך בגודל `(N,)`, את החיזוי שתוחלת המחיר שלו מזערית לכל דגימה. במקרה של תיקו בחרו כרצונכם.
    function: decide(P, cost)
    inputs:
      P: rng.multinomial(20, np.ones(C) / C, N) / 20
      cost: rng.integers(1, 10, (C, C)) * (1 - np.eye(C))
      N: 4..20
      C: 2..5
    where: len(set(decide(P, cost))) > 1 and (decide(P, cost) != P.argmax(axis=1)).any()
    cases:
      - {P: [[0.75, 0.25]], cost: [[0, 3], [1, 0]], edge: true}
    compare:
      by: any_of
      each: '[np.flatnonzero(np.isclose(row, row.min())) for row in P @ cost.T]'
    mistakes:
      most_probable: {code: P.argmax(axis=1), hint: *ignores_costs}
      transposed:
        code: decide(P, cost.T)
        hint:
          en: The rows of `cost` are the predictions. The expectation runs over the truth, which is the column.
          he: שורות `cost` מתאימות לחיזויים. התוחלת מחושבת על פני המחלקה האמיתית, כלומר על פני העמודות.
      dearest:
        code: (P @ cost.T).argmax(axis=1)
        hint: {en: 'These are costs, so the smallest is the best.', he: 'מדובר במחירים, ולכן יש לבחור בנמוך ביותר.'}
    solution:
      en: The expected cost of predicting $j$ is $\sum_k P_{ik}\,\text{cost}_{jk}$, an entry of `P @ cost.T`. Take the smallest in each row.
      he: תוחלת המחיר של החיזוי $j$ היא $\sum_k P_{ik}\,\text{cost}_{jk}$, כלומר איבר של `P @ cost.T`. בכל שורה בוחרים את הקטן ביותר.

  multilabel_risks:
    section:
      en: |
        ### Several labels at once

        In a **multi-label** problem each input has $L$ tags that are on or off: a photo may show both a cat and a dog. The
        **exact-match** loss is 0 if all the tags are right, and 1 otherwise. The **Hamming** loss is the share of the tags that are wrong.
      he: |
        ### כמה תגיות בבת אחת

        בבעיה **מרובת תגיות** יש לכל קלט $L$ תגיות בינאריות: בתמונה אחת יכולים להופיע גם חתול וגם כלב. הפסד **ההתאמה
        המלאה** הוא 0 אם כל התגיות נכונות, ו־1 אחרת. הפסד **המינג** (Hamming) הוא שיעור התגיות השגויות.
    points: 2
    prompt:
      en: Return the empirical exact-match risk and Hamming risk, in this order. Both inputs have shape `(N, L)` and hold 0 and 1.
      he: החזירו את הסיכון האמפירי עם הפסד ההתאמה המלאה ועם הפסד המינג, לפי הסדר הזה. שני הקלטים הם בגודל `(N, L)` ומכילים 0 ו־1.
    function: multilabel_risks(Y_hat, Y)
    inputs: {Y: 'rng.integers(0, 2, (N, L))', Y_hat: 'np.where(rng.random((N, L)) < 0.3, 1 - Y, Y)', N: 3..14, L: 2..5}
    where: 1 > multilabel_risks(Y_hat, Y)[0] > multilabel_risks(Y_hat, Y)[1]
    cases: [{L: 1, N: 6, edge: true}]
    mistakes:
      all_wrong:
        code: ((Y_hat != Y).all(axis=1).mean(), (Y_hat != Y).mean())
        hint: {en: One wrong tag is enough to spoil an exact match., he: די בתגית שגויה אחת כדי שההתאמה לא תהיה מלאה.}
      counted_tags:
        code: ((Y_hat != Y).any(axis=1).mean(), (Y_hat != Y).sum(axis=1).mean())
        hint: {en: 'The Hamming loss is a share of the tags, so divide by $L$ too.', he: 'הפסד המינג הוא שיעור מתוך התגיות, ולכן יש לחלק גם ב־$L$.'}
    solution:
      en: Mark the wrong entries. The first risk is the share of rows that have one; the second is their share of the whole matrix.
      he: מסמנים את האיברים השגויים. הסיכון הראשון הוא שיעור השורות שיש בהן איבר כזה, והשני הוא שיעורם במטריצה כולה.

  hamming_prediction:
    prompt:
      en: |
        For one photo, the probability of no animal is 0.4, of a cat alone 0.25, of a dog alone 0, and of both 0.35.
        Which prediction has the least expected Hamming loss?
      he: |
        בתמונה מסוימת ההסתברות שאין אף חיה היא 0.4, שיש רק חתול 0.25, שיש רק כלב 0, ושיש גם חתול וגם כלב 0.35.
        איזה חיזוי ממזער את תוחלת הפסד המינג?
    options:
      a: {en: No animal, he: אף חיה}
      b: {en: A cat alone, he: רק חתול}
      c: {en: A dog alone, he: רק כלב}
      d: {en: Both, he: גם חתול וגם כלב}
    expect: b
    mistakes:
      joint_mode:
        answer: a
        hint:
          en: The most probable combination is best for exact match. The Hamming loss judges each tag by itself.
          he: הצירוף הסביר ביותר אופטימלי להפסד ההתאמה המלאה. הפסד המינג בוחן כל תגית בנפרד.
      rarer_tags:
        answer: c
        hint: {en: 'Find the probability of each tag, over all the combinations that include it.', he: 'חשבו את ההסתברות של כל תגית, על פני כל הצירופים שכוללים אותה.'}
      every_possible_tag:
        answer: d
        hint: {en: A tag is worth predicting only if it is more often present than absent., he: כדאי לחזות תגית רק אם סביר יותר שהיא מופיעה מאשר שאינה מופיעה.}
    solution:
      en: A cat alone. The loss is a sum over the tags, so each is decided by its own probability, $<<0.25 + 0.35>>$ for the cat and $0.35$ for the dog.
      he: רק חתול. ההפסד הוא סכום על פני התגיות, ולכן מכריעים בכל אחת לפי ההסתברות השולית שלה, $<<0.25 + 0.35>>$ לחתול ו־$0.35$ לכלב.

  risk_estimate:
    section: {en: '### Estimating the risk', he: '### שערוך הסיכון'}
    prompt:
      en: A predictor was chosen by ERM on a training set. Which number is an unbiased estimate of its risk?
      he: חזאי נבחר על ידי מזעור הסיכון האמפירי על מדגם אימון. איזה מהגדלים הבאים הוא משערך חסר הטיה של הסיכון שלו?
    options:
      a: {en: Its mean loss on the training set, he: ההפסד הממוצע שלו על מדגם האימון}
      b: {en: Its mean loss on the training and test sets together, he: ההפסד הממוצע שלו על מדגם האימון ומדגם המבחן יחד}
      c: {en: The least of its mean losses on several test sets, he: הנמוך מבין ההפסדים הממוצעים שלו על כמה מדגמי מבחן}
      d: {en: Its mean loss on an independent test set from the same distribution, he: ההפסד הממוצע שלו על מדגם מבחן בלתי תלוי מאותו פילוג}
    expect: d
    mistakes:
      training:
        answer: a
        hint: {en: The predictor was chosen to make this very number small., he: החזאי נבחר כך שדווקא המספר הזה יהיה קטן.}
      pooled:
        answer: b
        hint: {en: 'More samples help, but some of these took part in choosing the predictor.', he: 'תוספת דגימות מועילה, אבל חלק מהדגימות האלה השתתפו בבחירת החזאי.'}
      luckiest:
        answer: c
        hint: {en: The least of several noisy estimates tends to be too low., he: הנמוך מבין כמה שערוכים רועשים נוטה להיות נמוך מדי.}
    solution:
      en: The independent test set. The predictor does not depend on it, so each of its losses has the risk as its expectation.
      he: מדגם המבחן הבלתי תלוי. החזאי אינו תלוי בו, ולכן התוחלת של ההפסד על כל דגימה בו היא בדיוק הסיכון.
