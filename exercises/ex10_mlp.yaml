title: {en: Multi-layer perceptrons, he: רשתות נוירונים מסוג MLP}

theory:
  en: |
    A **multi-layer perceptron** (MLP) is a chain of $L$ fully connected layers. Each applies an affine map to the output of the
    one before, and then an **activation function** $\varphi$ to each entry. The last layer has no activation:

    $$\boldsymbol{a}_0=\boldsymbol{x},\qquad\boldsymbol{z}_l=W_l\boldsymbol{a}_{l-1}+\boldsymbol{b}_l,\qquad
    \boldsymbol{a}_l=\varphi(\boldsymbol{z}_l),\qquad\hat{\boldsymbol{y}}=\boldsymbol{z}_L .$$

    For regression we minimise the empirical risk,

    $$\hat{R}=\frac{1}{N}\sum_{i=1}^N\lVert\hat{\boldsymbol{y}}_i-\boldsymbol{y}_i\rVert_2^2 .$$

    **Backpropagation** finds its gradient by the chain rule, from the last layer to the first: each layer gets the gradient with respect to
    its output, and hands back the gradient with respect to its input. **Stochastic gradient descent** (SGD) takes each step on a small
    **batch** of samples, and one pass over the whole sample is an **epoch**.
  he: |
    **פרספטרון רב־שכבתי** (MLP) הוא שרשרת של $L$ שכבות בקישוריות מלאה. כל שכבה מפעילה העתקה אפינית על המוצא של
    קודמתה, ואחריה **פונקציית הפעלה** $\varphi$ על כל איבר בנפרד. בשכבה האחרונה אין פונקציית הפעלה:

    $$\boldsymbol{a}_0=\boldsymbol{x},\qquad\boldsymbol{z}_l=W_l\boldsymbol{a}_{l-1}+\boldsymbol{b}_l,\qquad
    \boldsymbol{a}_l=\varphi(\boldsymbol{z}_l),\qquad\hat{\boldsymbol{y}}=\boldsymbol{z}_L .$$

    בבעיות רגרסיה ממזערים את הסיכון האמפירי,

    $$\hat{R}=\frac{1}{N}\sum_{i=1}^N\lVert\hat{\boldsymbol{y}}_i-\boldsymbol{y}_i\rVert_2^2 .$$

    אלגוריתם **הפעפוע לאחור** (backpropagation) מחשב את הגרדיאנט בעזרת כלל השרשרת, מהשכבה האחרונה אל הראשונה: כל שכבה מקבלת את
    הגרדיאנט לפי המוצא שלה, ומחזירה את הגרדיאנט לפי הקלט שלה. **אלגוריתם הגרדיאנט הסטוכסטי** (SGD) מחשב כל צעד על
    **אצווה** (batch) קטנה של דגימות, ומעבר אחד על המדגם כולו נקרא **epoch**.

statement:
  en: |
    You will run a tiny network forwards and backwards by hand, and then write and train one of any depth. Unless a question
    says otherwise, $\varphi$ is ReLU, $\varphi(z)=\max(z,0)$; take its derivative at 0 to be 0. Write formulas as text, in plain, numpy or LaTeX style.
  he: |
    בתרגיל זה תחשבו ידנית מעבר קדימה ומעבר לאחור ברשת זעירה, ואחר כך תממשו ותאמנו רשת בעומק כלשהו. אם לא נאמר אחרת, פונקציית
    ההפעלה היא ReLU, כלומר $\varphi(z)=\max(z,0)$, והנגזרת שלה באפס מוגדרת כ־0. כתבו את הנוסחאות כטקסט, בכתיב פשוט, בסגנון numpy או ב־LaTeX.

datasets:
  D:
    X: [[1, 2], [2, -1]]
    y: [1, 4]
    caption: {en: Two samples and their labels, he: שתי דגימות והתגיות שלהן}

setup: |
  import numpy as np

  X = np.array([[1.0, 2.0], [2.0, -1.0]])
  Y = np.array([[1.0], [4.0]])
  weights = [np.array([[1.0, -1.0], [2.0, 1.0]]), np.array([[2.0, -1.0]])]
  biases = [np.array([0.0, -1.0]), np.array([1.0])]

figures:
  - caption:
      en: A network with one input and four hidden ReLU units, beside the curve that it imitates. Each unit adds one bend.
      he: רשת עם קלט אחד וארבעה נוירונים נסתרים מסוג ReLU, לצד העקומה שהיא מקרבת. כל נוירון מוסיף נקודת שבירה אחת.
    x_label: $x$
    code: |
      t, bends = np.linspace(-1, 6, 141), np.array([0, 1.2, 2.1, 4.6])
      curve = np.sin(np.maximum(t, 0))
      slopes = np.linalg.lstsq(np.maximum(t[:, None] - bends, 0), curve)[0]
    series:
      - {x: t, y: 'np.maximum(t[:, None] - bends, 0) @ slopes', label: {en: network, he: הרשת}}
      - {kind: dashed, x: t, y: curve, label: {en: curve, he: העקומה}}

questions:
  predictions:
    section:
      en: |
        ### On paper

        The first two questions are about this network:

        $$W_1=<<weights[0]>>,\quad\boldsymbol{b}_1=<<biases[0]>>,\quad W_2=<<weights[1]>>,\quad b_2=<<biases[1][0]>>$$
      he: |
        ### על הנייר

        שני הסעיפים הראשונים עוסקים ברשת הבאה:

        $$W_1=<<weights[0]>>,\quad\boldsymbol{b}_1=<<biases[0]>>,\quad W_2=<<weights[1]>>,\quad b_2=<<biases[1][0]>>$$
    prompt:
      en: Compute its predictions for the two samples, $[\hat{y}_1,\hat{y}_2]$.
      he: חשבו את החיזויים של הרשת לשתי הדגימות, $[\hat{y}_1,\hat{y}_2]$.
    expect: [-2, 5]
    mistakes:
      no_relu:
        answer: [-4, 5]
        hint: &no_relu
          en: The hidden units need their activation. A negative value becomes 0.
          he: על הנוירונים הנסתרים יש להפעיל את פונקציית ההפעלה. ערך שלילי הופך ל־0.
      relu_at_output:
        answer: [0, 5]
        hint: &relu_at_output
          en: The last layer has no activation, so a prediction may be negative.
          he: בשכבה האחרונה אין פונקציית הפעלה, ולכן החיזוי יכול להיות שלילי.
    solution:
      en: |
        With a row for each sample:

        $$Z_1=<<Z1>>,\qquad A_1=<<np.maximum(Z1, 0)>>,\qquad\hat{\boldsymbol{y}}=<<predictions>>$$
      he: |
        נרשום כל דגימה בשורה משלה:

        $$Z_1=<<Z1>>,\qquad A_1=<<np.maximum(Z1, 0)>>,\qquad\hat{\boldsymbol{y}}=<<predictions>>$$

  first_gradient:
    points: 2
    prompt:
      en: Compute the gradient of $\hat{R}$ on the sample with respect to $W_1$, as a $2\times 2$ matrix laid out like $W_1$.
      he: חשבו את הגרדיאנט של $\hat{R}$ על המדגם לפי $W_1$, כמטריצה בגודל $2\times 2$ שמסודרת כמו $W_1$.
    expect: [[4, -2], [1, 7]]
    from: (np.outer(np.ravel(predictions) - D.y, [2, -1]) * [[0, 1], [1, 1]]).T @ D.X
    mistakes:
      no_gate:
        answer: [[-2, -14], [1, 7]]
        hint: &no_gate
          en: The chain rule goes through the ReLU too. A unit that is off for a sample passes none of that sample's gradient.
          he: כלל השרשרת עובר גם דרך ה־ReLU. נוירון שאינו פעיל בדגימה מסוימת אינו מעביר לאחור את הגרדיאנט של אותה דגימה.
      transposed:
        answer: [[4, 1], [-2, 7]]
        credit: 0.5
        hint: {en: Each row of $W_1$ belongs to one hidden unit and each column to one input., he: כל שורה של $W_1$ שייכת לנוירון נסתר אחד וכל עמודה לרכיב אחד של הקלט.}
      summed:
        answer: [[8, -4], [2, 14]]
        credit: 0.5
        hint: &summed
          en: The risk is a mean over the samples, not a sum.
          he: הסיכון הוא ממוצע על פני הדגימות, ולא סכום.
    solution:
      en: |
        The gradient with respect to the predictions is $\frac{2}{N}(\hat{\boldsymbol{y}}-\boldsymbol{y})=<<predictions - D.y, row=True>>$. Multiply each entry by $W_2$,
        and zero the place where $Z_1$ is negative. This is $G$, the gradient with respect to $Z_1$:

        $$G=<<G1>>,\qquad\nabla_{W_1}\hat{R}=G^\top X=<<first_gradient>>$$
      he: |
        הגרדיאנט לפי החיזויים הוא $\frac{2}{N}(\hat{\boldsymbol{y}}-\boldsymbol{y})=<<predictions - D.y, row=True>>$. כופלים כל רכיב ב־$W_2$,
        ומאפסים את המקום שבו $Z_1$ שלילית. כך מתקבל $G$, הגרדיאנט לפי $Z_1$:

        $$G=<<G1>>,\qquad\nabla_{W_1}\hat{R}=G^\top X=<<first_gradient>>$$

  neuron_gradient:
    points: 2
    prompt:
      en: |
        Another network has one hidden unit, with a smooth activation: $\hat{y}=v\tanh(\boldsymbol{w}^\top\boldsymbol{x}+b)$. Find the gradient of
        $(\hat{y}-y)^2$ with respect to $\boldsymbol{w}$, in terms of the vectors `w` and `x` and the numbers `v`, `b` and `y`.
      he: |
        ברשת אחרת יש נוירון נסתר אחד, עם פונקציית הפעלה חלקה: $\hat{y}=v\tanh(\boldsymbol{w}^\top\boldsymbol{x}+b)$. חשבו את הגרדיאנט של
        $(\hat{y}-y)^2$ לפי $\boldsymbol{w}$, בעזרת הווקטורים `w` ו־`x` והסקלרים `v`, `b` ו־`y`.
    symbols: {w: vector(d), x: vector(d), v: real, b: real, y: real}
    gradient: {of: (v tanh(w^T x + b) - y)^2, wrt: w}
    mistakes:
      no_slope:
        answer: 2 (v tanh(w^T x + b) - y) v x
        hint: {en: The derivative of the activation is a link in the chain too., he: גם הנגזרת של פונקציית ההפעלה היא חוליה בשרשרת.}
      no_outer_weight:
        answer: 2 (v tanh(w^T x + b) - y) (1 - tanh(w^T x + b)^2) x
        hint: {en: 'On its way back the gradient passes through the output layer. What does that multiply it by?', he: 'בדרכו לאחור הגרדיאנט עובר דרך שכבת המוצא. במה הוא מוכפל שם?'}
      sigmoid_slope:
        answer: 2 (v tanh(w^T x + b) - y) v tanh(w^T x + b) (1 - tanh(w^T x + b)) x
        hint: {en: $a(1-a)$ is the derivative of the sigmoid. That of $\tanh$ is different., he: הביטוי $a(1-a)$ הוא הנגזרת של הסיגמואיד. הנגזרת של $\tanh$ שונה.}
    solution:
      en: |
        Write $z=\boldsymbol{w}^\top\boldsymbol{x}+b$ and $a=\tanh z$. There is one factor for each step of the forward pass:

        $$\frac{\partial\ell}{\partial\hat{y}}\cdot\frac{\partial\hat{y}}{\partial a}\cdot\frac{\partial a}{\partial z}\cdot\nabla_{\boldsymbol{w}}z=2(va-y)\cdot v\cdot(1-a^2)\cdot\boldsymbol{x}$$
      he: |
        נסמן $z=\boldsymbol{w}^\top\boldsymbol{x}+b$ ו־$a=\tanh z$. כל שלב במעבר קדימה תורם גורם אחד:

        $$\frac{\partial\ell}{\partial\hat{y}}\cdot\frac{\partial\hat{y}}{\partial a}\cdot\frac{\partial a}{\partial z}\cdot\nabla_{\boldsymbol{w}}z=2(va-y)\cdot v\cdot(1-a^2)\cdot\boldsymbol{x}$$

  parameter_count:
    prompt:
      en: An MLP has `d` inputs, `K` outputs and `L` layers, with $L\geq 2$. Each of its $L-1$ hidden layers has `h` units. How many parameters does it have, biases included?
      he: לרשת MLP יש `d` קלטים, `K` מוצאים ו־`L` שכבות, כאשר $L\geq 2$. בכל אחת מ־$L-1$ השכבות הנסתרות יש `h` נוירונים. כמה פרמטרים יש ברשת, כולל איברי ההיסט?
    symbols: {d: integer 1..30, K: integer 1..20, L: integer 2..9, h: integer 1..40}
    formula: (d + 1) h + (L - 2) (h + 1) h + (h + 1) K
    mistakes:
      no_biases:
        answer: d h + (L - 2) h^2 + h K
        credit: 0.5
        hint: {en: Every unit also has a bias., he: לכל נוירון יש גם איבר היסט.}
      one_layer_more:
        answer: (d + 1) h + (L - 1) (h + 1) h + (h + 1) K
        credit: 0.5
        hint: {en: 'Try $L=2$. How many matrices join one hidden layer to another?', he: 'הציבו $L=2$. כמה מטריצות מחברות שכבה נסתרת לשכבה נסתרת אחרת?'}
    solution:
      en: A layer with $m$ inputs and $n$ units has $(m+1)n$ parameters. In all, $(d+1)h+(L-2)(h+1)h+(h+1)K$.
      he: בשכבה עם $m$ קלטים ו־$n$ נוירונים יש $(m+1)n$ פרמטרים. בסך הכול מתקבל $(d+1)h+(L-2)(h+1)h+(h+1)K$.

  mlp_forward:
    section:
      en: |
        ### In numpy

        A network is two lists of $L\geq 1$ arrays, from the first layer to the last. A layer with $m$ inputs and $n$ units has shape
        `(n, m)` in `weights` and `(n,)` in `biases`. `X` has shape `(N, d)` and `Y` has shape `(N, K)`, with a sample in each row. Do not
        change the arguments, and use no automatic differentiation.
      he: |
        ### מימוש ב־numpy

        רשת מיוצגת בשתי רשימות של $L\geq 1$ מערכים, מהשכבה הראשונה לאחרונה. לשכבה עם $m$ קלטים ו־$n$ נוירונים יש מערך בגודל
        `(n, m)` ב־`weights` ומערך בגודל `(n,)` ב־`biases`. המערך `X` הוא בגודל `(N, d)` והמערך `Y` בגודל `(N, K)`, דגימה בכל שורה. אל
        תשנו את הארגומנטים, ואל תשתמשו בגזירה אוטומטית.
    points: 2
    prompt:
      en: Return the network's predictions, in shape `(N, K)`.
      he: החזירו את החיזויים של הרשת, במערך בגודל `(N, K)`.
    function: mlp_forward(X, weights, biases)
    inputs: &network
      N: 3..9
      L: 2..4
      d: 2..4
      K: 1..3
      h: 3..5
      widths: '[d, *(h + layer % 2 for layer in range(L - 1)), K]'
      X: array(N, d, low=-2, high=2)
      Y: array(N, K, low=-2, high=2)
      weights: '[array(n, m, low=-1, high=1) for m, n in zip(widths, widths[1:])]'
      biases: '[vector(n, -1, 1) for n in widths[1:]]'
    # Every layer has values of both signs, none at the kink, and the gradient reaches the first one.
    where: &lively |
      (all(Z.min() < 0 < Z.max() and abs(Z).min() > 0.001
           for Z in (mlp_forward(X, weights[:end], biases[:end]) for end in range(1, L + 1)))
       and abs(mlp_gradients(X, Y, weights, biases)[0][0]).max() > 0.05)
    cases: &small [{L: 1, edge: true}, {N: 1, edge: true}]
    forbid: &frameworks [sklearn, torch, jax, tensorflow, autograd]
    mistakes:
      relu_at_output: {code: 'np.maximum(mlp_forward(X, weights, biases), 0)', hint: *relu_at_output}
      no_relu:
        code: |
          for W, b in zip(weights, biases):
              X = X @ W.T + b
          X
        hint: *no_relu
      no_biases:
        code: mlp_forward(X, weights, [0 * b for b in biases])
        hint: {en: The biases are never added., he: איברי ההיסט אינם מתווספים.}
    solution:
      en: The samples are rows, so a layer is `A @ W.T + b`. Keep the input of each layer, as backpropagation will need it.
      he: הדגימות מסודרות בשורות, ולכן שכבה מחשבת `A @ W.T + b`. כדאי לשמור את הקלט של כל שכבה, כי הוא יידרש בפעפוע לאחור.

  dense_backward:
    points: 2
    prompt:
      en: |
        One layer computed `Z = A @ W.T + b` from `A`, of shape `(N, m)`. You get `G`, the gradient of some loss with respect to `Z`, in shape
        `(N, n)`. Return `(dA, dW, db)`, the gradients of the same loss with respect to `A`, `W` and `b`, each in the shape of its array.
      he: |
        שכבה אחת חישבה `Z = A @ W.T + b` מתוך הקלט `A`, שגודלו `(N, m)`. נתון `G`, הגרדיאנט של הפסד כלשהו לפי `Z`, בגודל
        `(N, n)`. החזירו את `(dA, dW, db)`, הגרדיאנטים של אותו הפסד לפי `A`, `W` ו־`b`, כל אחד בגודל של המערך שלו.
    function: dense_backward(A, W, G)
    inputs: {A: 'array(N, m)', W: 'array(n, m)', G: 'array(N, n)', N: 2..8, m: 3..5, n: 2..4}
    cases: [{N: 3, m: 3, n: 3, hidden: true}, {N: 1, edge: true}, {n: 1, edge: true}]
    forbid: *frameworks
    mistakes:
      averaged:
        code: G @ W, G.T @ A / len(A), G.mean(axis=0)
        credit: 0.5
        hint:
          en: If the loss is a mean, its $1/N$ is already in `G`. The chain rule only adds up the samples.
          he: אם ההפסד הוא ממוצע, הגורם $1/N$ כבר כלול ב־`G`. כלל השרשרת רק סוכם את תרומות הדגימות.
      bias_not_summed:
        code: G @ W, G.T @ A, G
        hint: {en: One bias serves all the samples. Add up what each contributes., he: אותו איבר היסט משמש את כל הדגימות. סכמו את התרומות שלהן.}
      transposed:
        code: G @ W, A.T @ G, G.sum(axis=0)
        credit: 0.5
        hint: {en: The gradient with respect to `W` needs a row for each unit., he: בגרדיאנט לפי `W` צריכה להיות שורה לכל נוירון.}
    solution:
      en: Since $Z_{ij}=\sum_k A_{ik}W_{jk}+b_j$, the gradients are $GW$ and $G^\top A$, and the sum of the rows of $G$.
      he: מתקיים $Z_{ij}=\sum_k A_{ik}W_{jk}+b_j$, ולכן הגרדיאנטים הם $GW$, $G^\top A$ וסכום השורות של $G$.

  mlp_gradients:
    points: 3
    prompt:
      en: |
        Backpropagate. Return `(d_weights, d_biases)`, the gradients of $\hat{R}$, as two lists laid out like `weights` and `biases`.
        Note that $\hat{R}$ sums over the $K$ outputs, and averages only over the samples.
      he: |
        ממשו את הפעפוע לאחור. החזירו את `(d_weights, d_biases)`, הגרדיאנטים של $\hat{R}$, כשתי רשימות במבנה של `weights` ושל `biases`.
        שימו לב שב־$\hat{R}$ סוכמים על פני $K$ המוצאים, וממצעים רק על פני הדגימות.
    function: mlp_gradients(X, Y, weights, biases)
    inputs: *network
    where: *lively
    cases:
      - {L: 1, edge: true}
      - {N: 1, edge: true}
      - X: [[1, 1], [2, 1]]
        Y: [[3], [0]]
        weights: '[np.array([[1.0, -1], [1, 2]]), np.array([[2.0, -1]])]'
        biases: '[np.array([0.0, 1]), np.array([0.5])]'
        edge: true
        hint:
          en: In the first sample, one unit gets exactly 0. The derivative there is taken to be 0.
          he: בדגימה הראשונה, הקלט של אחד הנוירונים הוא בדיוק 0. הנגזרת בנקודה זו מוגדרת כ־0.
    forbid: *frameworks
    mistakes:
      no_gate:
        code: |
          G, d_weights, d_biases = 2 * (mlp_forward(X, weights, biases) - Y) / len(X), [], []
          for A, W in zip(layer_inputs(X, weights, biases)[::-1], weights[::-1]):
              G, dW, db = dense_backward(A, W, G)
              d_weights, d_biases = [dW, *d_weights], [db, *d_biases]
          d_weights, d_biases
        hint: *no_gate
      last_first:
        code: tuple(part[::-1] for part in mlp_gradients(X, Y, weights, biases))
        credit: 0.5
        hint: {en: The lists start with the last layer. Reverse them., he: הרשימות מתחילות בשכבה האחרונה. הפכו את סדרן.}
      summed:
        code: tuple([g * len(X) for g in part] for part in mlp_gradients(X, Y, weights, biases))
        credit: 0.5
        hint: *summed
      no_two:
        code: tuple([g / 2 for g in part] for part in mlp_gradients(X, Y, weights, biases))
        credit: 0.5
        hint: {en: Differentiating the square gives a factor 2., he: בגזירת הריבוע מתקבל גורם 2.}
      mean_of_everything:
        code: tuple([g / Y.shape[1] for g in part] for part in mlp_gradients(X, Y, weights, biases))
        credit: 0.5
        hint: {en: You also divide by the number of outputs., he: אתם מחלקים גם במספר המוצאים.}
    solution:
      en: Start from $G=\frac{2}{N}(\hat{Y}-Y)$ and walk the layers backwards. Each gives its own two gradients; the gradient with respect to its input, zeroed where the ReLU was off, is the next $G$.
      he: מתחילים מ־$G=\frac{2}{N}(\hat{Y}-Y)$ ועוברים על השכבות מהסוף להתחלה. בכל שכבה מחשבים את שני הגרדיאנטים שלה; הגרדיאנט לפי הקלט, לאחר איפוס המקומות שבהם הנוירון לא היה פעיל, הוא $G$ של השלב הבא.

  sgd_epoch:
    points: 2
    prompt:
      en: |
        Run one epoch of SGD, and return the new `(weights, biases)`. The samples are already shuffled, so take them in order, `batch_size` at a time;
        the last batch may be smaller. For each batch, take one step of size `eta` on the mean loss of that batch.
      he: |
        בצעו epoch אחד של SGD, והחזירו את `(weights, biases)` החדשים. הדגימות כבר מעורבבות, ולכן קחו אותן לפי הסדר, `batch_size` בכל פעם;
        האצווה האחרונה יכולה להיות קטנה יותר. בכל אצווה בצעו צעד אחד בגודל `eta`, לפי ההפסד הממוצע של אותה אצווה.
    function: sgd_epoch(X, Y, weights, biases, eta, batch_size)
    inputs: {<<: *network, N: 5..11, L: 2..3, eta: 0.02..0.06, batch_size: 2..4}
    where: *lively
    cases:
      - {batch_size: 1, N: 4, edge: true}
      - {batch_size: 8, N: 5, edge: true}
      - {batch_size: 3, N: 6, hidden: true}
    forbid: *frameworks
    mistakes:
      one_step:
        code: sgd_epoch(X, Y, weights, biases, eta, len(X))
        hint: {en: This is one step on the whole sample. SGD takes a step after every batch., he: זהו צעד אחד על המדגם כולו. באלגוריתם SGD מבצעים צעד אחרי כל אצווה.}
      last_batch_dropped:
        code: |
          end = len(X) // batch_size * batch_size
          sgd_epoch(X[:end], Y[:end], weights, biases, eta, batch_size)
        credit: 0.5
        hint: {en: The last samples are left out when they do not fill a batch., he: הדגימות האחרונות מושמטות כשהן אינן ממלאות אצווה שלמה.}
      first_batch_only:
        code: sgd_epoch(X[:batch_size], Y[:batch_size], weights, biases, eta, batch_size)
        hint: {en: 'Only the first batch counts. Is the `return` inside the loop?', he: 'רק האצווה הראשונה משפיעה. האם ה־`return` נמצא בתוך הלולאה?'}
    solution:
      en: Slice with `range(0, N, batch_size)`; a slice that runs past the end is simply shorter. Build new lists in each step, as `W -= …` would change the caller's arrays.
      he: עוברים על `range(0, N, batch_size)`; חיתוך שחורג מסוף המערך פשוט יוצא קצר יותר. בכל צעד בונים רשימות חדשות, כי הפקודה `W -= …` הייתה משנה את המערכים שהועברו לפונקציה.

  no_activation:
    section: {en: '### Understanding', he: '### שאלות הבנה'}
    prompt:
      en: We remove all the activations from a deep and wide MLP. Which functions can it then express?
      he: מסירים את כל פונקציות ההפעלה מרשת MLP עמוקה ורחבה. אילו פונקציות היא יכולה לייצג כעת?
    options:
      a: {en: Polynomials of degree up to $L$., he: פולינומים ממעלה $L$ לכל היותר.}
      b: {en: Only affine functions., he: פונקציות אפיניות בלבד.}
      c: {en: Piecewise linear functions with $L$ pieces., he: פונקציות לינאריות למקוטעין עם $L$ קטעים.}
      d: {en: The same ones as before., he: את אותן הפונקציות כמו קודם.}
    expect: b
    mistakes:
      polynomials:
        answer: a
        hint: {en: 'The weights multiply one another. Does $x$ ever multiply itself?', he: 'המשקלים מוכפלים זה בזה. האם $x$ מוכפל אי פעם בעצמו?'}
      pieces:
        answer: c
        hint: {en: 'What made the bends in the figure?', he: 'מה יצר את נקודות השבירה שבאיור?'}
      the_same:
        answer: d
        hint: {en: Substitute one layer into the next and multiply out., he: הציבו שכבה אחת בשכבה שאחריה ופתחו סוגריים.}
    solution:
      en: $W_2(W_1\boldsymbol{x}+\boldsymbol{b}_1)+\boldsymbol{b}_2=(W_2W_1)\boldsymbol{x}+(W_2\boldsymbol{b}_1+\boldsymbol{b}_2)$, so any number of layers collapses into one.
      he: מתקיים $W_2(W_1\boldsymbol{x}+\boldsymbol{b}_1)+\boldsymbol{b}_2=(W_2W_1)\boldsymbol{x}+(W_2\boldsymbol{b}_1+\boldsymbol{b}_2)$, ולכן כל מספר של שכבות שקול לשכבה אחת.

  output_and_loss:
    prompt:
      en: How is an MLP trained by maximum likelihood to tell $K$ classes apart?
      he: כיצד מאמנים רשת MLP לסווג ל־$K$ מחלקות בשיטת הסבירות המרבית?
    options:
      a: {en: With one output and its squared distance from the number of the class., he: עם מוצא אחד והפסד ריבועי ביחס למספר המחלקה.}
      b: {en: With $K$ outputs and the 0-1 loss of the largest., he: עם $K$ מוצאים והפסד אפס־אחד של הגדול שבהם.}
      c: {en: 'With $K$ outputs that model the densities $p(\boldsymbol{x}\mid y)$.', he: 'עם $K$ מוצאים שמתארים את הצפיפויות $p(\boldsymbol{x}\mid y)$.'}
      d: {en: With $K$ outputs followed by softmax and the cross-entropy., he: עם $K$ מוצאים ואחריהם softmax ואנטרופיה צולבת.}
    expect: d
    mistakes:
      ordered:
        answer: a
        hint: {en: 'Is class 1 really between classes 0 and 2?', he: 'האם מחלקה 1 באמת נמצאת בין מחלקה 0 למחלקה 2?'}
      flat:
        answer: b
        hint: {en: 'What is the gradient of the 0-1 loss almost everywhere?', he: 'מהו הגרדיאנט של הפסד אפס־אחד כמעט בכל נקודה?'}
      generative:
        answer: c
        hint: {en: 'That is the generative approach. The network takes $\boldsymbol{x}$ as given.', he: 'זו הגישה הגנרטיבית. הרשת מקבלת את $\boldsymbol{x}$ כנתון.'}
    solution:
      en: The outputs are the scores of a logistic regression, so the network models $p(y\mid\boldsymbol{x})$. In backpropagation only the first $G$ changes.
      he: המוצאים משמשים כציונים של רגרסיה לוגיסטית, כך שהרשת מתארת את $p(y\mid\boldsymbol{x})$. בפעפוע לאחור משתנה רק $G$ ההתחלתי.

  mlp_properties:
    prompt:
      en: Which of these are true? Give all that apply.
      he: אילו מהטענות הבאות נכונות? רשמו את כל הנכונות.
    options:
      a: {en: 'Depth, widths and activations are hyper-parameters.', he: 'מספר השכבות, רוחבן ופונקציות ההפעלה הם היפר־פרמטרים.'}
      b: {en: Starting with all weights at 0 is as good as starting at random., he: אתחול של כל המשקלים ל־0 טוב כמו אתחול אקראי.}
      c: {en: A large network tends to overfit unless it has a lot of data., he: רשת גדולה נוטה להתאמת יתר כשהמדגם קטן.}
      d: {en: With small enough steps SGD always finds the global minimum., he: בצעדים קטנים מספיק SGD תמיד מוצא את המינימום הגלובלי.}
    expect: [a, c]
    hint:
      en: Ask what is fixed before training, how many parameters there are, and whether the risk is convex.
      he: שאלו מה נקבע לפני האימון, כמה פרמטרים יש ברשת, והאם הסיכון קמור.
    mistakes:
      zero_start:
        answer: [a, b, c]
        hint: {en: Run your `mlp_gradients` on a network of zeros., he: הריצו את `mlp_gradients` שכתבתם על רשת של אפסים.}
      convex:
        answer: [a, c, d]
        hint: {en: 'A gradient sees only its neighbourhood. Is this risk convex?', he: 'הגרדיאנט מתאר רק את הסביבה הקרובה. האם הסיכון הזה קמור?'}
    solution:
      en: |
        The architecture is chosen before training, and many parameters need many samples. From zero, the gradient of every weight matrix is zero, so only the last
        bias learns. The risk is not convex, so SGD may settle in a local minimum.
      he: |
        את מבנה הרשת בוחרים לפני האימון, ופרמטרים רבים דורשים דגימות רבות. באתחול לאפס הגרדיאנט של כל מטריצות המשקלים מתאפס, ורק איבר ההיסט
        האחרון לומד. הסיכון אינו קמור, ולכן SGD עלול להיעצר במינימום מקומי.
