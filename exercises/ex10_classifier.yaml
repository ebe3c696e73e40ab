title: {en: Training a network to classify, he: אימון רשת נוירונים לסיווג}

theory:
  en: |
    A network classifies by giving each of $K$ classes a **score**. Ours has one hidden layer of $H$ neurons:

    $$\boldsymbol{a}=\tanh\left(W_1\boldsymbol{x}+\boldsymbol{b}_1\right),\qquad\boldsymbol{z}=W_2\boldsymbol{a}+\boldsymbol{b}_2 .$$

    It predicts the class with the highest score. It is logistic regression on the features $\boldsymbol{a}$, which are themselves
    learned. So softmax turns the scores into probabilities, and training minimises the **cross-entropy**:

    $$p_c=\frac{e^{z_c}}{\sum_k e^{z_k}},\qquad L=-\frac{1}{N}\sum_{i=1}^N\log p_{y_i}(\boldsymbol{x}_i) .$$

    For one sample, the derivative of $-\log p_y$ with respect to $z_c$ is $p_c$, less 1 if $c=y$. Backpropagation does the rest,
    with $\tanh'=1-\tanh^2$.
  he: |
    רשת מסווגת נותנת **ציון** לכל אחת מ־$K$ המחלקות. ברשת שלנו יש שכבה נסתרת אחת, ובה $H$ נוירונים:

    $$\boldsymbol{a}=\tanh\left(W_1\boldsymbol{x}+\boldsymbol{b}_1\right),\qquad\boldsymbol{z}=W_2\boldsymbol{a}+\boldsymbol{b}_2 .$$

    החיזוי הוא המחלקה בעלת הציון הגבוה ביותר. זוהי רגרסיה לוגיסטית על המאפיינים $\boldsymbol{a}$, אלא שגם המאפיינים נלמדים.
    לכן הופכים את הציונים להסתברויות בעזרת softmax, ובאימון ממזערים את **האנטרופיה הצולבת**:

    $$p_c=\frac{e^{z_c}}{\sum_k e^{z_k}},\qquad L=-\frac{1}{N}\sum_{i=1}^N\log p_{y_i}(\boldsymbol{x}_i) .$$

    עבור דגימה אחת, הנגזרת של $-\log p_y$ לפי $z_c$ היא $p_c$, פחות 1 כאשר $c=y$. משם ממשיכים בפעפוע לאחור, בעזרת
    הזהות $\tanh'=1-\tanh^2$.

statement:
  en: |
    You will write the network and its gradient, and train it on classes that no line separates. The classes are numbered from 0 to $K-1$,
    and logarithms are natural. Do not change the arguments, and do not use automatic differentiation or scikit-learn.
  he: |
    בתרגיל זה תממשו את הרשת ואת הגרדיאנט שלה, ותאמנו אותה על מחלקות שאין ישר שמפריד ביניהן. המחלקות ממוספרות מ־0 עד $K-1$,
    וכל הלוגריתמים טבעיים. אל תשנו את הארגומנטים, ואל תשתמשו בגזירה אוטומטית או ב־scikit-learn.

setup: |
  import numpy as np

  # A sample to train on, with K = 3.
  cloud = np.arange(90) % 6
  angle = 0.3 + cloud * np.pi / 3
  noise = np.random.default_rng(1).normal(0, 0.18, (90, 2))
  X = 1.5 * np.column_stack([np.cos(angle), np.sin(angle)]) + noise
  y = cloud % 3

figures:
  - caption:
      en: The synthetic sample that the starter code makes. Each class is two opposite clouds.
      he: המדגם הסינתטי שיוצר קוד הפתיחה. כל מחלקה מורכבת משני עננים נגדיים.
    x_label: $x_1$
    y_label: $x_2$
    equal_axes: true
    code: |
      cloud = np.arange(90) % 6
      points = 1.5 * np.exp(1j * (0.3 + cloud * np.pi / 3)) + np.random.default_rng(1).normal(0, 0.18, (90, 2)) @ [1, 1j]
    series:
      - {kind: points, x: 'points.real[cloud % 3 == 0]', y: 'points.imag[cloud % 3 == 0]', label: $y=0$}
      - {kind: points, x: 'points.real[cloud % 3 == 1]', y: 'points.imag[cloud % 3 == 1]', label: $y=1$}
      - {kind: points, x: 'points.real[cloud % 3 == 2]', y: 'points.imag[cloud % 3 == 2]', label: $y=2$}

questions:
  first_loss:
    section: {en: '### By hand', he: '### חישוב ידני'}
    prompt:
      en: If $W_2$ and $\boldsymbol{b}_2$ are zero, what is $L$? Write a formula in `K`, as text.
      he: מהו הערך של $L$ כאשר $W_2$ ו־$\boldsymbol{b}_2$ הם אפס? כתבו נוסחה במשתנה `K`, כטקסט.
    symbols: {K: integer 2..20}
    formula: log(K)
    mistakes:
      probability:
        answer: 1/K
        hint: {en: That is the probability of each class. The loss is minus its logarithm., he: זו ההסתברות של כל מחלקה. ההפסד הוא מינוס הלוגריתם שלה.}
      error_rate:
        answer: 1 - 1/K
        hint: {en: That is the chance that a guess is wrong. Use the cross-entropy., he: זו ההסתברות לטעות בניחוש. חשבו את האנטרופיה הצולבת.}
    solution:
      en: All scores are 0, so each class has probability $1/K$ and $L=\log K$. With small first weights, training should start near this value.
      he: כל הציונים הם 0, ולכן ההסתברות של כל מחלקה היא $1/K$, ומתקבל $L=\log K$. כשהמשקלים ההתחלתיים קטנים, האימון אמור להתחיל קרוב לערך הזה.

  output_gradient:
    points: 2
    prompt:
      en: |
        A sample of class 1 has $\boldsymbol{a}=[0.5,-0.8]^\top$ and the scores $\boldsymbol{z}=[\log 2,0,\log 5]^\top$. Give the gradient of its loss with
        respect to $W_2$, as a $3\times2$ matrix.
      he: |
        לדגימה ממחלקה 1 יש $\boldsymbol{a}=[0.5,-0.8]^\top$, והציונים שלה הם $\boldsymbol{z}=[\log 2,0,\log 5]^\top$. חשבו את הגרדיאנט של ההפסד שלה
        לפי $W_2$, כמטריצה בגודל $3\times2$.
    expect: [[1/8, -1/5], [-7/16, 7/10], [5/16, -1/2]]
    mistakes:
      no_label:
        answer: [[1/8, -1/5], [1/16, -1/10], [5/16, -1/2]]
        hint: &no_label
          en: Subtract 1 from the probability of the true class.
          he: החסירו 1 מההסתברות של המחלקה האמיתית.
      counted_from_one:
        answer: [[-3/8, 3/5], [1/16, -1/10], [5/16, -1/2]]
        hint: {en: 'The classes are numbered from 0, so class 1 is the second.', he: 'המחלקות ממוספרות מ־0, ולכן מחלקה 1 היא השנייה.'}
    solution:
      en: |
        The probabilities are $<<np.array([2, 1, 5]) / 8, row=True>>$, so the gradient with respect to the scores is
        $\boldsymbol{g}=<<np.array([2, -7, 5]) / 8, row=True>>$. Then $\boldsymbol{g}\boldsymbol{a}^\top=<<output_gradient>>$.
      he: |
        ההסתברויות הן $<<np.array([2, 1, 5]) / 8, row=True>>$, ולכן הגרדיאנט לפי הציונים הוא
        $\boldsymbol{g}=<<np.array([2, -7, 5]) / 8, row=True>>$. מכאן $\boldsymbol{g}\boldsymbol{a}^\top=<<output_gradient>>$.

  class_probabilities:
    section:
      en: |
        ### In code

        `X` has shape `(N, d)`, and the integer array `y` has shape `(N,)`. The parameters `W1`, `b1`, `W2` and `b2` have the shapes `(H, d)`,
        `(H,)`, `(K, H)` and `(K,)`. The results must be right even for scores as large as $\pm1000$.
      he: |
        ### בקוד

        המערך `X` הוא בגודל `(N, d)`, ומערך השלמים `y` בגודל `(N,)`. הפרמטרים `W1`, `b1`, `W2` ו־`b2` הם, לפי הסדר, בגדלים `(H, d)`,
        `(H,)`, `(K, H)` ו־`(K,)`. התוצאות צריכות להיות נכונות גם כשהציונים מגיעים ל־$\pm1000$.
    points: 2
    prompt:
      en: Return the probability of each class for each row of `X`, in shape `(N, K)`.
      he: החזירו את ההסתברות של כל מחלקה עבור כל שורה של `X`, במערך בגודל `(N, K)`.
    function: class_probabilities(X, W1, b1, W2, b2)
    forbid: &frameworks [sklearn, torch, jax, tensorflow, autograd]
    inputs: &network
      X: array(N, d, low=-2, high=2)
      W1: array(H, d, low=-1, high=1)
      b1: vector(H, -1, 1)
      W2: array(K, H, low=-1, high=1)
      b2: vector(K, -1, 1)
      N: 3..10
      d: 2..4
      H: 2..6
      K: 2..5
    cases:
      - {N: 1, d: 1, H: 1, edge: true}
      - &large
        X: [[3], [-3], [0]]
        W1: [[2]]
        b1: [0]
        W2: [[1000], [999], [-1000]]
        b2: [0, 0.5, 0]
        edge: true
        hint:
          en: '`np.exp(1000)` overflows. Subtract from each row of scores its own maximum.'
          he: בחישוב `np.exp(1000)` יש גלישה. החסירו מכל שורה של ציונים את המקסימום שלה.
    mistakes:
      scores:
        code: np.tanh(X @ W1.T + b1) @ W2.T + b2
        hint: {en: These are the scores. Turn them into probabilities., he: אלה הציונים. יש להפוך אותם להסתברויות.}
      no_activation:
        code: softmax((X @ W1.T + b1) @ W2.T + b2)
        hint: {en: The hidden neurons need their activation function., he: על הנוירונים הנסתרים יש להפעיל את פונקציית ההפעלה.}
      last_activation:
        code: softmax(np.tanh(np.tanh(X @ W1.T + b1) @ W2.T + b2))
        hint: {en: The scores go straight into softmax. Only the hidden layer has $\tanh$., he: את הציונים מעבירים ישירות ל־softmax. רק בשכבה הנסתרת יש $\tanh$.}
    solution:
      en: The samples are rows, so each layer multiplies by the transpose of its matrix. Shifting a row of scores does not change its softmax.
      he: הדגימות מסודרות בשורות, ולכן בכל שכבה כופלים במטריצה המשוחלפת. הוספת קבוע לשורה של ציונים אינה משנה את ה־softmax שלה.

  network_gradients:
    points: 3
    prompt:
      en: Return `(dW1, db1, dW2, db2)`, the gradients of $L$, each in the shape of its parameter. Not every class need appear in `y`.
      he: החזירו את `(dW1, db1, dW2, db2)`, הגרדיאנטים של $L$, כל אחד בגודל של הפרמטר שלו. לא כל המחלקות חייבות להופיע ב־`y`.
    function: network_gradients(X, y, W1, b1, W2, b2)
    forbid: *frameworks
    inputs: {<<: *network, y: 'rng.integers(0, K, N)'}
    cases:
      - {N: 1, edge: true}
      - y: np.array([1, 0, 1])
        N: 3
        K: 4
        edge: true
        hint:
          en: Not every class appears in `y`. Take the number of classes from `W2`.
          he: לא כל המחלקות מופיעות ב־`y`. קבעו את מספר המחלקות לפי `W2`.
      - {<<: *large, y: 'np.array([2, 0, 1])'}
    mistakes:
      summed:
        code: '[len(X) * each for each in network_gradients(X, y, W1, b1, W2, b2)]'
        hint: {en: '$L$ is a mean over the samples, not a sum.', he: 'ההפסד $L$ הוא ממוצע על פני הדגימות, ולא סכום.'}
      no_tanh_derivative:
        code: |
          G = (class_probabilities(X, W1, b1, W2, b2) - np.eye(len(W2))[y]) / len(X) @ W2
          return G.T @ X, G.sum(axis=0), *network_gradients(X, y, W1, b1, W2, b2)[2:]
        hint: {en: The chain rule passes through $\tanh$ too., he: כלל השרשרת עובר גם דרך $\tanh$.}
      tanh_twice:
        code: |
          A = np.tanh(X @ W1.T + b1)
          G = (class_probabilities(X, W1, b1, W2, b2) - np.eye(len(W2))[y]) / len(X) @ W2 * (1 - np.tanh(A) ** 2)
          return G.T @ X, G.sum(axis=0), *network_gradients(X, y, W1, b1, W2, b2)[2:]
        hint:
          en: The hidden layer's output has already been through $\tanh$. Do not apply it again in the derivative.
          he: המוצא של השכבה הנסתרת כבר עבר דרך $\tanh$. אל תפעילו את הפונקציה שוב בחישוב הנגזרת.
    solution:
      en: |
        Let $G$ be the probabilities, less 1 at each true class, over $N$. The last layer's gradients are $G^\top A$ and the sum of the rows of $G$.
        Then $GW_2$, times $1-A^2$ entry by entry, does the same job for the first layer.
      he: |
        נחסיר 1 מההסתברות של המחלקה האמיתית בכל שורה, נחלק ב־$N$, ונסמן את התוצאה ב־$G$. הגרדיאנטים של השכבה האחרונה הם $G^\top A$ וסכום
        השורות של $G$. בשכבה הראשונה ממלאת את אותו תפקיד המטריצה $GW_2$, לאחר כפל איבר־איבר ב־$1-A^2$.

  train_network:
    points: 5
    prompt:
      en: |
        Train a network with `H` hidden neurons on the sample, and return `(W1, b1, W2, b2)`. It must classify correctly at least 90% of new points
        from the same distribution. The samples are like the one in the figure, with 2 or 3 classes, at most 120 rows, and $H\geq10$. The first
        weights, the step size and the number of steps are yours to choose. Each call has 10 seconds.
      he: |
        אמנו על המדגם רשת בעלת `H` נוירונים נסתרים, והחזירו את `(W1, b1, W2, b2)`. הרשת צריכה לסווג נכון לפחות 90% מהנקודות החדשות
        מאותו פילוג. המדגמים דומים לזה שבאיור: יש בהם 2 או 3 מחלקות ו־120 שורות לכל היותר, ומתקיים $H\geq10$. את המשקלים ההתחלתיים,
        את גודל הצעד ואת מספר הצעדים בחרו בעצמכם. לכל קריאה מוקצות 10 שניות.
    function: train_network(X, y, H, K)
    forbid: *frameworks
    seconds: 10
    inputs:
      K: 2..3
      H: 10..14
      N: 60..120
      cloud: np.concatenate([rng.permutation(N), np.arange(300)]) % (2 * K)
      angle: rng.uniform(0, np.pi) + cloud * np.pi / K
      points: np.round(1.5 * np.column_stack([np.cos(angle), np.sin(angle)]) + rng.normal(0, 0.18, (len(cloud), 2)), 2)
      names: rng.permutation(K)[cloud % K]
      X: points[:N]
      y: names[:N]
    draws: {public: 2, hidden: 3}
    cases:
      - {K: int(3), H: int(10), N: int(60), hidden: true}
    compare:
      by: property
      result: [W1, b1, W2, b2]
      holds:
        - that: np.ptp(W1, axis=0).max() > 1e-9
          hint:
            en: All the hidden neurons are the same. Neurons that start equal get equal gradients, so start from random weights.
            he: כל הנוירונים הנסתרים זהים. נוירונים שמאותחלים לאותם ערכים מקבלים אותו גרדיאנט, ולכן יש לאתחל את המשקלים באקראי.
        - that: np.mean((np.tanh(X @ W1.T + b1) @ W2.T + b2).argmax(axis=1) == y) >= 0.9
          hint:
            en: The network is still wrong on over 10% of its own sample. Print the loss as you train. If it grows, check the sign and the size of the step; if it is still falling, take more steps.
            he: הרשת עדיין טועה ביותר מ־10% ממדגם האימון. הדפיסו את ההפסד במהלך האימון. אם הוא עולה, בדקו את הסימן ואת גודל הצעד; אם הוא עדיין יורד, הוסיפו צעדים.
        - that: np.mean((np.tanh(points[N:] @ W1.T + b1) @ W2.T + b2).argmax(axis=1) == names[N:]) >= 0.9
          hint:
            en: The network fits the sample, but is wrong on over 10% of new points. Try smaller first weights.
            he: הרשת מתאימה למדגם, אבל טועה ביותר מ־10% מהנקודות החדשות. נסו משקלים התחלתיים קטנים יותר.
    solution:
      en: |
        Draw the weights at random, so that the neurons differ, and repeat a step against the gradient. With weights of about 1 in the first
        layer, a few hundred steps of size 0.5 are enough. Very small weights keep $\tanh$ nearly linear, and training then stalls for a long
        time near $L=\log K$.
      he: |
        מגרילים את המשקלים, כדי שהנוירונים יהיו שונים זה מזה, וצועדים שוב ושוב נגד כיוון הגרדיאנט. כשמשקלי השכבה הראשונה הם בסדר גודל
        של 1, די בכמה מאות צעדים בגודל 0.5. כשהמשקלים קטנים מאוד $\tanh$ כמעט לינארית, והאימון נתקע זמן רב ליד $L=\log K$.

  why_hidden:
    section: {en: '### Why it works', he: '### מדוע זה עובד'}
    prompt:
      en: Which of these changes would make it impossible to reach 90% on the sample in the figure, however long you train? Give all that apply.
      he: אחרי אילו מהשינויים הבאים אי אפשר להגיע לדיוק של 90% על המדגם שבאיור, גם באימון ממושך? רשמו את כל הנכונים.
    options:
      a: {en: Removing $\tanh$., he: הסרת הפונקציה $\tanh$.}
      b: {en: Replacing $\tanh$ by ReLU., he: החלפת $\tanh$ ב־ReLU.}
      c: {en: Starting every parameter at 0., he: אתחול של כל הפרמטרים ל־0.}
      d: {en: Taking each step on a small batch., he: חישוב כל צעד על אצווה קטנה.}
    expect: [a, c]
    hint:
      en: Ask what the network can express after each change, and whether gradient descent can get there.
      he: שאלו מה הרשת יכולה לייצג אחרי כל שינוי, והאם אלגוריתם הגרדיאנט יכול להגיע לשם.
    mistakes:
      zeros_are_fine:
        answer: [a]
        hint: {en: Run your `network_gradients` on a network of zeros., he: הריצו את `network_gradients` שכתבתם על רשת של אפסים.}
      linear_is_fine:
        answer: [c]
        hint:
          en: What is an affine map of an affine map?
          he: מה מתקבל מהרכבה של שתי העתקות אפיניות?
    solution:
      en: |
        Without $\tanh$ the scores are affine, so each class gets a convex region, and three such regions cannot each hold two opposite clouds.
        From zeros, only $\boldsymbol{b}_2$ ever gets a gradient. ReLU and small batches both work well.
      he: |
        בלי $\tanh$ הציונים אפיניים, ולכן התחום של כל מחלקה קמור, ולא ייתכן שכל אחד משלושה תחומים כאלה יכיל שני עננים נגדיים.
        באתחול לאפס, הגרדיאנט של כל הפרמטרים מלבד $\boldsymbol{b}_2$ נשאר אפס. הפונקציה ReLU ואצוות קטנות מתאימות שתיהן.
