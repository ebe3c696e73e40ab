title: {en: The course in one picture, he: סיכום הקורס – התמונה המלאה}

theory:
  en: |
    Supervised learning goes from a sample $\mathcal{D}$ to a predictor $h$ by one of three routes.

    | Approach | What is learned | How it predicts |
    |---|---|---|
    | Discriminative | the predictor $h(x)$ itself | directly |
    | Probabilistic discriminative | the conditional distribution $p(y\mid x)$ | by the least expected loss |
    | Generative | the joint distribution $p(x,y)=p(y)\,p(x\mid y)$ | by Bayes' rule, and then the least expected loss |

    On each route, most methods choose **parameters** by optimisation, after their **hyper-parameters** have been fixed. A finite sample
    agrees with many predictors, so every method also needs an **inductive bias**: prior knowledge, built into its features, its model, its
    objective or its optimiser, that prefers some predictors to others.
  he: |
    בלמידה מונחית מגיעים ממדגם $\mathcal{D}$ לחזאי $h$ באחת משלוש דרכים.

    | הגישה | מה לומדים | כיצד חוזים |
    |---|---|---|
    | דיסקרימינטיבית | את החזאי $h(x)$ עצמו | ישירות |
    | דיסקרימינטיבית הסתברותית | את הפילוג המותנה $p(y\mid x)$ | לפי תוחלת ההפסד הקטנה ביותר |
    | גנרטיבית | את הפילוג המשותף $p(x,y)=p(y)\,p(x\mid y)$ | לפי כלל בייס, ואז לפי תוחלת ההפסד הקטנה ביותר |

    בכל אחת מהגישות, רוב השיטות בוחרות **פרמטרים** על ידי אופטימיזציה, לאחר שה**היפר־פרמטרים** שלהן נקבעו. מדגם סופי מתיישב עם
    חזאים רבים, ולכן כל שיטה זקוקה גם ל**הטיה אינדוקטיבית** (inductive bias): ידע מוקדם, שמוטמע במאפיינים, במודל, בפונקציית המטרה
    או באלגוריתם האופטימיזציה, ומעדיף חזאים מסוימים על פני אחרים.

statement:
  en: |
    First you will take the generative route on a tiny sample, and see what it offers that a bare predictor does not. Then you will place the
    methods of the course on the map.
  he: |
    תחילה תפעילו את הגישה הגנרטיבית על מדגם זעיר, ותראו מה היא נותנת מעבר לחזאי עצמו. אחר כך תמיינו לפי הגישות את השיטות שנלמדו
    בקורס.

datasets:
  D:
    x: [0, 1, 0, 1, 0, 1, 0, 0, 1, 0]
    y: [0, 1, 0, 0, 1, 1, 0, 0, 1, 0]
    caption:
      en: Ten messages; $x=1$ if a message has a link, and $y=1$ if it is spam
      he: עשר הודעות; $x=1$ אם יש בהודעה קישור, ו־$y=1$ אם היא דואר זבל

setup: |
  import numpy as np

  x = np.array([0, 1, 0, 1, 0, 1, 0, 0, 1, 0])
  y = np.array([0, 1, 0, 0, 1, 1, 0, 0, 1, 0])

figures:
  - caption:
      en: With a continuous input, a generative method learns the two bells, and a probabilistic discriminative one only the dashed curve.
      he: כשהקלט רציף, שיטה גנרטיבית לומדת את שני הפעמונים, ושיטה דיסקרימינטיבית הסתברותית רק את העקומה המקווקוות.
    x_label: $x$
    code: |
      t = np.linspace(-3, 3, 121)
      bell = lambda mu: np.exp(-2 * (t - mu) ** 2) * np.sqrt(2 / np.pi)
      first, second = 0.65 * bell(-0.7), 0.35 * bell(0.7)
    series:
      - {x: t, y: first, label: '$p(x,y=0)$'}
      - {x: t, y: second, label: '$p(x,y=1)$'}
      - {kind: dashed, x: t, y: second / (first + second), label: $p(y=1\mid x)$}

questions:
  spam_model:
    section: {en: '### The generative route', he: '### הגישה הגנרטיבית'}
    points: 2
    prompt:
      en: Estimate by relative frequencies, and list in this order, $p(y=1)$, $p(x=1\mid y=0)$ and $p(x=1\mid y=1)$.
      he: שערכו בעזרת שכיחויות יחסיות, ורשמו לפי הסדר הזה, את $p(y=1)$, את $p(x=1\mid y=0)$ ואת $p(x=1\mid y=1)$.
    expect: [2/5, 1/6, 3/4]
    each_entry: true
    mistakes:
      joint:
        answer: [0.4, 0.1, 0.3]
        hint: &joint
          en: Dividing by the size of the whole sample gives the joint probability. Given $y$, count within that class only.
          he: חלוקה בגודל המדגם כולו נותנת את ההסתברות המשותפת. בהינתן $y$, ספרו רק בתוך המחלקה הזו.
      reversed:
        answer: [0.4, 0.25, 0.75]
        hint: &reversed
          en: That is $p(y\mid x)$. Here the class is what is given.
          he: חישבתם את $p(y\mid x)$. כאן ההתניה היא במחלקה.
    solution:
      en: |
        Spam makes up $<<D.y.sum()>>$ of the ten messages. There is a link in $<<D.x[D.y == 0].sum()>>$ of the other six, and in
        $<<D.x[D.y == 1].sum()>>$ of the spam, which gives $<<spam_model, 4, row=True>>$.
      he: |
        מתוך עשר ההודעות, $<<D.y.sum()>>$ הן דואר זבל. יש קישור ב־$<<D.x[D.y == 0].sum()>>$ משש ההודעות הרגילות,
        וב־$<<D.x[D.y == 1].sum()>>$ מהודעות הזבל, ולכן מתקבל $<<spam_model, 4, row=True>>$.

  bayes_rule:
    points: 2
    prompt:
      en: Let $q=p(y=1)$, $a=p(x=1\mid y=0)$ and $b=p(x=1\mid y=1)$. Write $p(y=1\mid x=1)$ as a formula in `q`, `a` and `b`.
      he: נסמן $q=p(y=1)$, $a=p(x=1\mid y=0)$ ו־$b=p(x=1\mid y=1)$. כתבו את $p(y=1\mid x=1)$ כנוסחה בעזרת `q`, `a` ו־`b`.
    symbols: {q: 0..1, a: 0..1, b: 0..1}
    formula: q b / (q b + (1 - q) a)
    mistakes:
      no_prior:
        answer: b / (a + b)
        hint: &no_prior
          en: This treats the classes as equally common. Weight each by its prior probability.
          he: החישוב מניח שכל המחלקות נפוצות באותה מידה. שקללו כל מחלקה בהסתברות האפריורית שלה.
      not_normalised:
        answer: q b
        hint: &not_normalised
          en: That is the joint probability. Divide by the probability of the input.
          he: זוהי ההסתברות המשותפת. חלקו בהסתברות של הקלט.
    solution:
      en: The message is spam with a link with probability $qb$, and has a link at all with probability $qb+(1-q)a$. The answer is their ratio.
      he: ההסתברות להודעת זבל עם קישור היא $qb$, וההסתברות לקישור בהודעה כלשהי היא $qb+(1-q)a$. התשובה היא היחס ביניהן.

  shifted_posterior:
    prompt:
      en: In another mailbox only 10% of the messages are spam, but each class looks just as before. What is $p(y=1\mid x=1)$ there?
      he: בתיבת דואר אחרת רק 10% מההודעות הן דואר זבל, אך ההודעות בכל מחלקה מתפלגות בדיוק כמו קודם. מהי $p(y=1\mid x=1)$ בתיבה הזו?
    expect: 1/3
    from: 0.1 * spam_model[2] / (0.1 * spam_model[2] + 0.9 * spam_model[1])
    mistakes:
      old_prior:
        answer: 3/4
        hint:
          en: That is right for the first mailbox. One part of the generative model has changed; replace it.
          he: זו התשובה עבור התיבה הראשונה. רכיב אחד של המודל הגנרטיבי השתנה; החליפו אותו.
      no_prior: {answer: 9/11, hint: *no_prior}
      not_normalised: {answer: 0.075, hint: *not_normalised}
    solution:
      en: |
        Put $q=0.1$ in Bayes' rule to get $<<shifted_posterior>>$, down from $<<D.y[D.x == 1].mean()>>$. The best decision has flipped, and
        we needed no new sample. A method that had learned only $h(x)$ could not tell.
      he: |
        מציבים $q=0.1$ בכלל בייס ומקבלים $<<shifted_posterior>>$, לעומת $<<D.y[D.x == 1].mean()>>$ קודם. ההחלטה האופטימלית התהפכה,
        ולא נזקקנו למדגם חדש. שיטה שלמדה רק את $h(x)$ לא הייתה יכולה לדעת זאת.

  fit_generative:
    points: 2
    prompt:
      en: |
        The arrays `x` and `y`, of shape `(N,)`, hold inputs from 0 to $V-1$ and classes from 0 to $C-1$. Every class appears, but some
        inputs may not. Return a pair of relative frequencies, with no smoothing: `prior`, of shape `(C,)`, and `likelihood`, of shape
        `(C, V)`, whose entry `[c, v]` estimates $p(x=v\mid y=c)$.
      he: |
        המערכים `x` ו־`y`, שגודלם `(N,)`, מכילים קלטים מ־0 עד $V-1$ ומחלקות מ־0 עד $C-1$. כל המחלקות מופיעות, אך לאו דווקא כל
        הקלטים. החזירו זוג מערכים של שכיחויות יחסיות, בלי החלקה: `prior` בגודל `(C,)`, ו־`likelihood` בגודל `(C, V)`, שבו האיבר
        `[c, v]` משערך את $p(x=v\mid y=c)$.
    function: fit_generative(x, y, V, C)
    inputs: {x: 'labels(N, V)', y: 'labels(N, C)', N: 7..30, V: 3..5, C: 2..4}
    cases:
      - x: [0, 1, 1, 0, 1]
        y: [0, 0, 1, 1, 1]
        V: 3
        C: 2
        edge: true
        hint: {en: An input that never appears still has its column., he: גם לקלט שאינו מופיע במדגם יש עמודה.}
    mistakes:
      joint:
        code: |
          prior, likelihood = fit_generative(x, y, V, C)
          return prior, prior[:, None] * likelihood
        hint: *joint
      reversed:
        code: |
          prior, likelihood = fit_generative(x, y, V, C)
          return prior, posterior(prior, likelihood, np.arange(V)).T
        hint: *reversed
      counted_once:
        code: |
          counts = np.zeros((C, V))
          counts[y, x] += 1
          return np.bincount(y) / len(y), counts / counts.sum(axis=1, keepdims=True)
        hint:
          en: '`counts[y, x] += 1` counts a repeated pair only once. Use a loop or `np.add.at`.'
          he: הפקודה `counts[y, x] += 1` סופרת זוג שחוזר על עצמו פעם אחת בלבד. השתמשו בלולאה או ב־`np.add.at`.
    solution:
      en: Count each pair of a class and an input. The rows' sums give the prior, and each row over its sum is a class's distribution. These are the maximum-likelihood estimates.
      he: סופרים כל זוג של מחלקה וקלט. סכומי השורות נותנים את הפילוג האפריורי, וכל שורה חלקי סכומה היא הפילוג במחלקה. אלה משערכי הסבירות המרבית.

  posterior:
    points: 2
    prompt:
      en: |
        Given such a model and inputs `x` of shape `(M,)`, return $p(y\mid x)$ in shape `(M, C)`, one row for each input. Each of
        these inputs has a positive probability.
      he: |
        בהינתן מודל כזה וקלטים `x` בגודל `(M,)`, החזירו את $p(y\mid x)$ במערך בגודל `(M, C)`, שורה לכל קלט. לכל אחד מהקלטים
        האלה יש הסתברות חיובית.
    function: posterior(prior, likelihood, x)
    inputs:
      prior: (1 + rng.multinomial(20 - C, np.ones(C) / C)) / 20
      likelihood: (1 + rng.multinomial(20 - V, np.ones(V) / V, C)) / 20
      x: labels(M, V)
      M: 4..9
      V: 3..5
      C: 2..4
    where: np.ptp(prior) > 0.1
    cases:
      - {prior: [0.25, 0.75], likelihood: [[0, 1], [0.4, 0.6]], x: [0], edge: true}
    mistakes:
      no_prior: {code: 'posterior(np.ones(len(prior)), likelihood, x)', hint: *no_prior}
      not_normalised: {code: 'prior * likelihood[:, x].T', hint: *not_normalised}
      wrong_axis:
        code: |
          joint = prior * likelihood[:, x].T
          return joint / joint.sum(axis=0)
        hint: {en: Each row must add up to 1 over the classes., he: כל שורה צריכה להסתכם ל־1 על פני המחלקות.}
    solution:
      en: Pick the inputs' columns, multiply by the prior, and divide each input's row by its sum, which is $p(x)$.
      he: בוחרים את העמודות של הקלטים, כופלים בפילוג האפריורי, ומחלקים את השורה של כל קלט בסכומה, שהוא $p(x)$.

  approaches:
    section: {en: '### A map of the methods', he: '### מיון השיטות'}
    points: 2
    prompt:
      en: |
        Give a list of eight numbers, the approach of each method in order: 1 for discriminative, 2 for probabilistic discriminative and 3 for generative.

        1. Quadratic discriminant analysis (QDA)
        2. A soft-margin SVM
        3. Logistic regression
        4. Nearest neighbours, by majority vote
        5. A kernel density estimate (KDE) for each class
        6. A neural network with a softmax output, trained by maximum likelihood
        7. Linear discriminant analysis (LDA)
        8. Ridge regression
      he: |
        רשמו שמונה מספרים, המציינים לפי הסדר את הגישה של כל שיטה: 1 לדיסקרימינטיבית, 2 לדיסקרימינטיבית הסתברותית ו־3 לגנרטיבית.

        1. ניתוח מבחין ריבועי (QDA)
        2. מסווג SVM רך
        3. רגרסיה לוגיסטית
        4. שכנים קרובים, לפי הצבעת רוב
        5. שערוך צפיפות בעזרת גרעין (KDE) לכל מחלקה
        6. רשת נוירונים עם מוצא softmax, שמאומנת בשיטת הסבירות המרבית
        7. ניתוח מבחין לינארי (LDA)
        8. רגרסיית רכס
    expect: [3, 1, 2, 1, 3, 2, 3, 1]
    tolerance: 1e-9  # whole numbers, so the handout need not speak of rounding
    each_entry: true
    hint:
      en: Ask of each trained model whether it can give the probability of a label, and whether it can draw a new input.
      he: שאלו לגבי כל מודל מאומן אם הוא יכול לתת הסתברות לתגית, ואם הוא יכול להגריל קלט חדש.
    mistakes:
      by_the_name:
        answer: [1, 1, 2, 1, 3, 2, 1, 1]
        hint:
          en: The word "discriminant" misleads. What do LDA and QDA fit to each class?
          he: המילה "מבחין" (discriminant) מטעה. מה מתאימים לכל מחלקה בשיטות LDA ו־QDA?
    solution:
      en: |
        The list is $<<approaches, row=True>>$. QDA, KDE and LDA model the inputs of each class, as a histogram would. Logistic regression
        and the network model only $p(y\mid x)$. The rest give a prediction with no distribution.
      he: |
        הרשימה היא $<<approaches, row=True>>$. השיטות QDA, KDE ו־LDA לומדות את פילוג הקלטים בכל מחלקה, כמו היסטוגרמה. הרגרסיה
        הלוגיסטית והרשת לומדות רק את $p(y\mid x)$. שאר השיטות נותנות חיזוי בלי פילוג.

  hyper_parameters:
    prompt:
      en: Which of these are hyper-parameters? Give all that apply.
      he: אילו מהגדלים הבאים הם היפר־פרמטרים? רשמו את כל הנכונים.
    options:
      a: {en: The matrix $\Theta$ of linear logistic regression, he: המטריצה $\Theta$ ברגרסיה לוגיסטית לינארית}
      b: {en: The penalty $C$ of a soft-margin SVM, he: המקדם $C$ במסווג SVM רך}
      c: {en: The slack variables $\xi_i$ of a soft-margin SVM, he: משתני החריגה $\xi_i$ במסווג SVM רך}
      d: {en: 'The number of layers in a network, and their widths', he: מספר השכבות ברשת נוירונים ורוחבן}
      e: {en: 'The edges of a histogram''s bins, and the kernel of a KDE', he: גבולות התאים בהיסטוגרמה ופונקציית הגרעין ב־KDE}
      f: {en: The class means in LDA, he: תוחלות המחלקות ב־LDA}
    expect: [b, d, e]
    hint: {en: 'Ask whether training finds it, or needs it in order to start.', he: 'שאלו אם מוצאים את הגודל הזה במהלך האימון, או שיש לקבוע אותו מראש.'}
    mistakes:
      theta:
        answer: [a, b, d, e]
        hint:
          en: Gradient descent learns $\Theta$ from the sample. It is the model's parameter, even where a summary lists it otherwise.
          he: את $\Theta$ לומדים מהמדגם באלגוריתם הגרדיאנט. זהו הפרמטר של המודל, גם אם בסיכום כלשהו נכתב אחרת.
      slack:
        answer: [b, c, d, e]
        hint: {en: Look at the variables over which the SVM's problem is minimised., he: בדקו על פני אילו משתנים ממזערים בבעיית ה־SVM.}
    solution:
      en: The penalty $C$, the architecture, and the bins or kernel are fixed before training, usually by validation. Training finds $\Theta$, the slacks and the means.
      he: את המקדם $C$, את מבנה הרשת ואת התאים או הגרעין קובעים לפני האימון, לרוב בעזרת מדגם אימות. את $\Theta$, את משתני החריגה ואת התוחלות מוצאים במהלך האימון.

  local_search:
    prompt:
      en: For which of these may gradient descent, even with well-chosen steps, settle at a local minimum that is not global?
      he: באיזו מהשיטות הבאות אלגוריתם הגרדיאנט עלול להתכנס למינימום מקומי שאינו גלובלי, גם כשגודל הצעד נבחר היטב?
    options:
      a: {en: Least squares with polynomial features, he: ריבועים פחותים עם מאפיינים פולינומיים}
      b: {en: Linear logistic regression, he: רגרסיה לוגיסטית לינארית}
      c: {en: A network with one hidden layer, he: רשת נוירונים עם שכבה נסתרת אחת}
      d: {en: A soft-margin SVM, he: מסווג SVM רך}
    expect: c
    mistakes:
      curved_features:
        answer: a
        hint: {en: 'The predictor is curved in $x$. What is the objective like as a function of the parameters?', he: 'החזאי אינו לינארי ב־$x$. אבל איך נראית פונקציית המטרה כפונקציה של הפרמטרים?'}
      no_closed_form:
        answer: b
        hint: {en: A problem with no closed form may still be convex., he: גם בעיה שאין לה פתרון סגור יכולה להיות קמורה.}
      corners:
        answer: d
        hint: {en: 'The hinge loss has a corner, but is it convex?', he: 'לפונקציית ההפסד של SVM יש נקודת אי־גזירות, אבל האם היא קמורה?'}
    solution:
      en: The network. The other three objectives are convex in their parameters. Restarts and stochastic steps help a local search, but promise nothing.
      he: ברשת הנוירונים. שלוש פונקציות המטרה האחרות קמורות בפרמטרים. אתחולים חוזרים וצעדים אקראיים מסייעים לחיפוש מקומי, אך אינם מבטיחים דבר.

  remedies:
    section: {en: '### Choosing a method', he: '### בחירת שיטה'}
    points: 2
    prompt:
      en: |
        Match each situation with the most fitting tool, and list the tools' numbers in the order of the situations. Use each tool once.

        - Deep trees fit the sample, but vary wildly from one sample to the next.
        - Trees of one split underfit even the training set.
        - The classes are Gaussian with a shared covariance, and one class has only two samples.
        - There are very many labelled images, and the object may be anywhere in them.
        - Only a few of a thousand features matter to a linear regression.
        - Many correlated features must be compressed, with no labels.

        | 1 | 2 | 3 | 4 | 5 | 6 |
        |---|---|---|---|---|---|
        | LDA | A convolutional network | Bagging | The lasso | PCA | AdaBoost |
      he: |
        התאימו לכל מצב את הכלי המתאים ביותר, ורשמו את מספרי הכלים לפי סדר המצבים. השתמשו בכל כלי פעם אחת.

        - עצים עמוקים מתאימים למדגם, אבל משתנים מאוד ממדגם למדגם.
        - עצים בעלי פיצול אחד סובלים מהתאמת חסר כבר על מדגם האימון.
        - המחלקות גאוסיות, לכולן אותה מטריצת קווריאנס, ובאחת מהן יש רק שתי דגימות.
        - נתונות תמונות מתויגות רבות מאוד, והאובייקט יכול להופיע בכל מקום בהן.
        - רק מעטים מתוך אלף מאפיינים משפיעים ברגרסיה לינארית.
        - יש לדחוס מאפיינים רבים ומתואמים, ואין תגיות.

        | 1 | 2 | 3 | 4 | 5 | 6 |
        |---|---|---|---|---|---|
        | מסווג LDA | רשת קונבולוציה | שיטת Bagging | רגרסיית לאסו | שיטת PCA | שיטת AdaBoost |
    expect: [3, 6, 1, 2, 4, 5]
    tolerance: 1e-9  # whole numbers, so the handout need not speak of rounding
    each_entry: true
    mistakes:
      ensembles_swapped:
        answer: [6, 3, 1, 2, 4, 5]
        hint:
          en: One ensemble averages away variance, and the other adds predictors that mend the earlier ones' errors. Which trouble is which?
          he: שיטה אחת לשילוב חזאים מקטינה את השונות על ידי מיצוע, והאחרת מוסיפה חזאים שמתקנים את טעויות קודמיהם. איזו בעיה יש בכל מצב?
      reductions_swapped:
        answer: [3, 6, 1, 2, 5, 4]
        hint: {en: 'Which of the two ways to drop dimensions needs the labels?', he: 'איזו משתי הדרכים להורדת ממד זקוקה לתגיות?'}
    solution:
      en: |
        The list is $<<remedies, row=True>>$. Bagging lowers variance, and AdaBoost lowers bias. LDA needs only a mean from each class.
        Convolutions share weights across positions. The lasso selects features by the labels, and PCA compresses without them.
      he: |
        הרשימה היא $<<remedies, row=True>>$. שיטת Bagging מקטינה את השונות, ושיטת AdaBoost את ההטיה. מסווג LDA זקוק רק לממוצע מכל מחלקה.
        בקונבולוציה אותם משקלים משמשים בכל מיקום. הלאסו בוחר מאפיינים לפי התגיות, ושיטת PCA דוחסת בלעדיהן.

  inductive_bias:
    prompt:
      en: Which of these build prior knowledge into learning? Give all that apply.
      he: אילו מהפעולות הבאות מטמיעות ידע מוקדם בלמידה? רשמו את כל הנכונות.
    options:
      a: {en: Predicting a ride's duration from its distance and not from raw coordinates, he: חיזוי משך נסיעה לפי המרחק ולא לפי הקואורדינטות הגולמיות}
      b: {en: Drawing more samples from the same distribution, he: איסוף דגימות נוספות מאותו פילוג}
      c: {en: Penalising large weights, he: הטלת קנס על משקלים גדולים}
      d: {en: Adding a mirrored copy of each training image with the same label, he: הוספת עותק משוקף של כל תמונת אימון עם אותה תגית}
      e: {en: Starting from a network that was trained on a similar task, he: אתחול ברשת שאומנה על משימה דומה}
    expect: [a, c, d, e]
    hint:
      en: Ask of each step whether it assumes something about the problem that could turn out to be false.
      he: שאלו לגבי כל פעולה אם היא מניחה על הבעיה דבר מה שעלול להתברר כשגוי.
    mistakes:
      more_data:
        answer: [a, b, c, d, e]
        hint: {en: Prior knowledge is what we know before seeing the data., he: ידע מוקדם הוא מה שידוע לנו לפני שראינו את הנתונים.}
      augmentation_is_data:
        answer: [a, c, e]
        hint: {en: 'Would mirroring keep the label of a cat? Of a letter? Who told the model so?', he: 'האם תמונה משוקפת של חתול היא עדיין חתול? ומה לגבי תמונה של אות? מניין המודל יודע זאת?'}
    solution:
      en: All but drawing more samples. The others assume that distance matters, that simple models are likelier, that mirroring keeps the label, and that the tasks are alike.
      he: כולן חוץ מאיסוף דגימות נוספות. האחרות מניחות שהמרחק הוא שקובע, שמודלים פשוטים סבירים יותר, ששיקוף שומר על התגית, ושהמשימות דומות זו לזו.

  prior_knowledge_gains:
    prompt:
      en: What may we gain by building sound prior knowledge into a method? Give all that apply.
      he: מה אפשר להרוויח מהטמעת ידע מוקדם נכון בשיטת הלמידה? רשמו את כל התשובות הנכונות.
    options:
      a: {en: Better generalisation from few samples, he: הכללה טובה יותר ממעט דגימות}
      b: {en: Less sensitivity to noise in the sample, he: רגישות נמוכה יותר לרעש במדגם}
      c: {en: 'A lower minimum of the empirical risk, by restricting the family of predictors', he: 'מינימום נמוך יותר של הסיכון האמפירי, בזכות צמצום משפחת החזאים'}
      d: {en: Faster training and a model that is easier to interpret, he: אימון מהיר יותר ומודל שקל יותר לפרש}
    expect: [a, b, d]
    hint:
      en: Compare a convolutional network with a fully connected one, and the lasso with plain least squares.
      he: השוו רשת קונבולוציה לרשת בקישוריות מלאה, ואת הלאסו לריבועים פחותים רגילים.
    mistakes:
      fits_better:
        answer: [a, b, c, d]
        hint: {en: 'Can the minimum over a subset be lower than the minimum over the whole set?', he: 'האם המינימום על תת־קבוצה יכול להיות נמוך מהמינימום על הקבוצה כולה?'}
    solution:
      en: All but the lower empirical risk. A smaller family never fits the sample better, but it has less room to fit the noise, and is often easier to search and to explain.
      he: הכול חוץ מסיכון אמפירי נמוך יותר. משפחה מצומצמת לעולם אינה מתאימה למדגם טוב יותר, אבל קשה לה יותר להתאים לרעש, ולעיתים קרובות קל יותר לחפש בה ולהסביר את התוצאה.

  discussion:
    points: 2
    prompt:
      en: Describe one problem for which you would prefer a generative method, and one for which you would prefer a discriminative one. Explain each in a sentence or two.
      he: תארו בעיה אחת שבה הייתם מעדיפים שיטה גנרטיבית, ובעיה אחת שבה הייתם מעדיפים שיטה דיסקרימינטיבית. נמקו כל בחירה במשפט או שניים.
    rubric:
      - points: 1
        text:
          en: Ties the generative choice to a real gain, such as little data with a known distribution, changing priors, missing features or spotting outliers.
          he: הבחירה הגנרטיבית מנומקת ביתרון ממשי, כגון מעט נתונים מפילוג שצורתו ידועה, שינוי בשכיחות המחלקות, מאפיינים חסרים או זיהוי חריגים.
      - points: 1
        text:
          en: Ties the discriminative choice to the difficulty of modelling the inputs, or to the harm of a wrong model of them.
          he: הבחירה הדיסקרימינטיבית מנומקת בקושי ללמוד את פילוג הקלטים, או בנזק שגורם מודל שגוי שלו.
    solution:
      en: |
        For a blood test with a few Gaussian measurements, used in clinics where the illness is more or less common, a generative model needs
        little data and takes a new prior at no cost. For photographs the distribution of the inputs is far harder to learn than the boundary
        between the classes, so a discriminative method is better, and a probabilistic one if we also need its confidence.
      he: |
        בבדיקת דם שכוללת מעט מדדים גאוסיים, ומשמשת במרפאות ששכיחות המחלה בהן שונה, מודל גנרטיבי מסתפק במעט נתונים וקל להחליף בו את
        הפילוג האפריורי. בסיווג תמונות קשה הרבה יותר ללמוד את פילוג הקלטים מאשר את הגבול בין המחלקות, ולכן עדיפה שיטה דיסקרימינטיבית,
        ואם דרושה גם מידת הביטחון בחיזוי, שיטה דיסקרימינטיבית הסתברותית.
