title: {en: Convolutional networks, he: רשתות קונבולוציה}

theory:
  en: |
    In an image, nearby pixels are related, and a pattern means the same wherever it appears. A **convolutional layer** builds this in.
    Each of its $F$ **kernels** is a small window of $k\times k$ weights over all $C$ input channels, which slides over the image in
    jumps of $s$, the **stride**:

    $$Z_{f,i,j}=b_f+\sum_{c=0}^{C-1}\sum_{u=0}^{k-1}\sum_{v=0}^{k-1}K_{f,c,u,v}\,\tilde{X}_{c,\,si+u,\,sj+v} .$$

    Here $\tilde{X}$ is the input with a **padding** of $p$ zeros on each of its four sides. Indices start at 0, the kernel is not flipped, and
    only windows that fit entirely count. **Max pooling** cuts each channel into blocks that do not overlap, and keeps the largest entry of each.

    A **CNN** stacks such layers with activations, and ends in fully connected ones. It is trained like an MLP, by backpropagation.
  he: |
    בתמונה יש קשר בין פיקסלים סמוכים, ולתבנית יש אותה משמעות בכל מקום שבו היא מופיעה. **שכבת קונבולוציה** מנצלת את הידע הזה.
    כל אחד מ־$F$ **הגרעינים** שלה הוא חלון קטן של $k\times k$ משקלים על פני כל $C$ ערוצי הקלט, והוא נע על התמונה
    ב**פסיעות** (stride) בגודל $s$:

    $$Z_{f,i,j}=b_f+\sum_{c=0}^{C-1}\sum_{u=0}^{k-1}\sum_{v=0}^{k-1}K_{f,c,u,v}\,\tilde{X}_{c,\,si+u,\,sj+v} .$$

    כאן $\tilde{X}$ הוא הקלט לאחר **ריפוד** (padding) ב־$p$ אפסים מכל אחד מארבעת צדדיו. האינדקסים מתחילים ב־0, אין הופכים את הגרעין,
    ומחשבים רק חלונות שנכנסים בשלמותם. שכבת **max pooling** מחלקת כל ערוץ לבלוקים שאינם חופפים, ושומרת את האיבר הגדול בכל בלוק.

    **רשת קונבולוציה** (CNN) בנויה משכבות כאלה ומפונקציות הפעלה, ובסופה שכבות בקישוריות מלאה. מאמנים אותה כמו MLP, בעזרת פעפוע לאחור.

statement:
  en: You will convolve a small image by hand, work out the sizes of a network, and write both layers, forwards and backwards.
  he: בתרגיל זה תחשבו ידנית קונבולוציה של תמונה קטנה, תמצאו את הגדלים ברשת שלמה, ותממשו את שתי השכבות, במעבר קדימה ובמעבר לאחור.

datasets:
  D:
    row_0: [1, 2, 0, 3]
    row_1: [0, 1, 3, 1]
    row_2: [2, 0, 1, 4]
    caption: {en: An image with one channel, he: תמונה בעלת ערוץ אחד}

setup: |
  import numpy as np

  image = np.array([[1.0, 2, 0, 3], [0, 1, 3, 1], [2, 0, 1, 4]])
  kernel = np.array([[1.0, -1], [2, 0]])

figures:
  - caption:
      en: One row of pixels, and its convolution with the kernel $[-1,1]$. The same two weights find an edge wherever it lies.
      he: שורה אחת של פיקסלים, והקונבולוציה שלה עם הגרעין $[-1,1]$. אותם שני משקלים מגלים מעבר חד בבהירות בכל מקום בשורה.
    x_label: {en: position, he: מיקום}
    code: row = np.repeat([2.0, 4, 2, 3, 2], [4, 5, 6, 4, 3])
    series:
      - {x: np.arange(len(row)), y: row, label: {en: input, he: קלט}}
      - {kind: points, x: np.arange(len(row) - 1), y: np.diff(row), label: {en: output, he: מוצא}}

questions:
  convolved:
    section: {en: '### By hand', he: '### חישוב ידני'}
    prompt:
      en: Convolve the image with the kernel $K=<<kernel>>$, with stride 1, no padding and no bias. Give the matrix $Z$.
      he: חשבו את הקונבולוציה של התמונה עם הגרעין $K=<<kernel>>$, בפסיעה 1, בלי ריפוד ובלי איבר היסט. רשמו את המטריצה $Z$.
    expect: [[-1, 4, 3], [3, -2, 4]]
    mistakes:
      flipped:
        code: conv2d(image[None], kernel[None, None, ::-1, ::-1], 0, 1, 0)[0]
        credit: 0.5
        hint: &flipped
          en: In signal processing the kernel is flipped first. In a network it is laid on the image as it is.
          he: בעיבוד אותות הופכים תחילה את הגרעין. ברשת מניחים אותו על התמונה כפי שהוא.
      relu:
        code: np.maximum(convolved, 0)
        credit: 0.5
        hint: {en: The activation is a separate step. Keep the negative values., he: פונקציית ההפעלה היא שלב נפרד. השאירו את הערכים השליליים.}
    solution:
      en: The top left window gives $1\cdot 1-1\cdot 2+2\cdot 0+0\cdot 1=<<convolved[0, 0]>>$. All six give $Z=<<convolved>>$.
      he: בחלון השמאלי העליון מתקבל $1\cdot 1-1\cdot 2+2\cdot 0+0\cdot 1=<<convolved[0, 0]>>$. מכל ששת החלונות מתקבל $Z=<<convolved>>$.

  kernel_gradient:
    points: 2
    prompt:
      en: Let the loss be $\frac{1}{2}\sum_{i,j}Z_{ij}^2$. Compute its gradient with respect to that kernel, as a $2\times 2$ matrix.
      he: נגדיר את ההפסד $\frac{1}{2}\sum_{i,j}Z_{ij}^2$. חשבו את הגרדיאנט שלו לפי הגרעין הזה, כמטריצה בגודל $2\times 2$.
    expect: [[17, 8], [23, 28]]
    from: '[[np.sum(np.array([D.row_0, D.row_1, D.row_2])[u:u + 2, v:v + 3] * convolved) for v in (0, 1)] for u in (0, 1)]'
    mistakes:
      averaged:
        code: kernel_gradient / 6
        credit: 0.5
        hint: &averaged
          en: A shared weight gets the sum of the gradients from all the places where it is used, not their mean.
          he: משקל משותף מקבל את סכום הגרדיאנטים מכל המקומות שבהם הוא משמש, ולא את הממוצע שלהם.
      no_outer_gradient:
        code: conv_backward(image[None], kernel[None, None], np.ones((1, 2, 3)), 1, 0)[1][0, 0]
        hint: {en: Weight each window by the derivative of the loss at its output., he: כפלו כל חלון בנגזרת של ההפסד לפי המוצא של אותו חלון.}
    solution:
      en: |
        The derivative of the loss with respect to $Z_{ij}$ is $Z_{ij}$ itself, and each weight takes part in all six outputs:

        $$\frac{\partial\ell}{\partial K_{uv}}=\sum_{i,j}Z_{ij}X_{i+u,\,j+v},\qquad\nabla_K\ell=<<kernel_gradient>>$$
      he: |
        הנגזרת של ההפסד לפי $Z_{ij}$ היא $Z_{ij}$ עצמו, וכל משקל משתתף בכל ששת המוצאים:

        $$\frac{\partial\ell}{\partial K_{uv}}=\sum_{i,j}Z_{ij}X_{i+u,\,j+v},\qquad\nabla_K\ell=<<kernel_gradient>>$$

  output_size:
    section: {en: '### Shapes and parameters', he: '### גדלים ופרמטרים'}
    prompt:
      en: |
        The input is `n` pixels wide, the kernel is `k` wide, the padding is `p` and the stride is `s`. How wide is the output? Write a formula as text;
        to round, use `floor(…)` or `ceil(…)`.
      he: |
        רוחב הקלט הוא `n` פיקסלים, רוחב הגרעין `k`, הריפוד `p` והפסיעה `s`. מהו רוחב המוצא? כתבו נוסחה כטקסט;
        כדי לעגל, השתמשו ב־`floor(…)` או ב־`ceil(…)`.
    symbols: {n: integer 8..40, k: integer 1..7, p: integer 0..3, s: integer 1..4}
    formula: floor((n + 2 p - k) / s) + 1
    mistakes:
      one_side:
        answer: floor((n + p - k) / s) + 1
        hint: {en: The padding is added on both sides., he: הריפוד מתווסף משני הצדדים.}
      jumps:
        answer: floor((n + 2 p - k) / s)
        hint: {en: 'That counts the jumps. How many windows are there when the kernel just fits?', he: 'ספרתם את הפסיעות, ולא את החלונות. כמה חלונות יש כשהגרעין ממלא בדיוק את הקלט?'}
      not_rounded:
        answer: (n + 2 p - k) / s + 1
        credit: 0.5
        hint: {en: The stride need not divide the distance. Only whole windows count., he: החלוקה בפסיעה עשויה להשאיר שארית. סופרים רק חלונות שלמים.}
    solution:
      en: The first window leaves $n+2p-k$ pixels, and each further one uses up $s$ of them. So the width is $\lfloor(n+2p-k)/s\rfloor+1$.
      he: אחרי החלון הראשון נותרים $n+2p-k$ פיקסלים, וכל חלון נוסף צורך $s$ מהם. לכן הרוחב הוא $\lfloor(n+2p-k)/s\rfloor+1$.

  final_shape:
    prompt:
      en: |
        This network takes a colour image of 3 channels and $28\times 28$ pixels. Give the shape of the output of layer 4, as $[C,H,W]$.

        | Layer | Kind | Details |
        |---|---|---|
        | 1 | Convolution and ReLU | 8 kernels of $5\times 5$, padding 2, stride 1 |
        | 2 | Max pooling | Blocks of $2\times 2$ |
        | 3 | Convolution and ReLU | 16 kernels of $3\times 3$, no padding, stride 1 |
        | 4 | Max pooling | Blocks of $2\times 2$ |
        | 5 | Fully connected | 10 outputs, from the flattened output of layer 4 |
      he: |
        הרשת הבאה מקבלת תמונה צבעונית של 3 ערוצים ו־$28\times 28$ פיקסלים. רשמו את גודל המוצא של שכבה 4, בצורה $[C,H,W]$.

        | שכבה | סוג | פרטים |
        |---|---|---|
        | 1 | קונבולוציה ו־ReLU | 8 גרעינים בגודל $5\times 5$, ריפוד 2, פסיעה 1 |
        | 2 | Max pooling | בלוקים בגודל $2\times 2$ |
        | 3 | קונבולוציה ו־ReLU | 16 גרעינים בגודל $3\times 3$, בלי ריפוד, פסיעה 1 |
        | 4 | Max pooling | בלוקים בגודל $2\times 2$ |
        | 5 | קישוריות מלאה | 10 מוצאים; הקלט הוא מוצא שכבה 4, כווקטור אחד ארוך |
    expect: [16, 6, 6]
    mistakes:
      padding_forgotten:
        answer: [16, 5, 5]
        hint: {en: Layer 1 pads its input., he: שכבה 1 מרפדת את הקלט שלה.}
      always_padded:
        answer: [16, 7, 7]
        hint: {en: Layer 3 has no padding and so shrinks its input., he: בשכבה 3 אין ריפוד ולכן היא מקטינה את הקלט.}
      channels_multiplied:
        answer: [384, 6, 6]
        hint: {en: A kernel sums over all the input channels and makes one output channel., he: גרעין סוכם על פני כל ערוצי הקלט ויוצר ערוץ מוצא אחד.}
    solution:
      en: The side goes $28\to 28\to 14\to 12\to 6$, and there is one channel for each kernel of layer 3. So the shape is $[<<final_shape[0]>>,<<final_shape[1]>>,<<final_shape[2]>>]$.
      he: אורכי הצלע הם $28\to 28\to 14\to 12\to 6$, ויש ערוץ אחד לכל גרעין של שכבה 3. לכן הגודל הוא $[<<final_shape[0]>>,<<final_shape[1]>>,<<final_shape[2]>>]$.

  parameter_counts:
    points: 2
    prompt:
      en: Count the parameters of layers 1, 3 and 5 of that network, biases included. Give a list of three numbers.
      he: ספרו את הפרמטרים בשכבות 1, 3 ו־5 של אותה רשת, כולל איברי ההיסט. רשמו רשימה של שלושה מספרים.
    expect: [608, 1168, 5770]
    from: [8 * (3 * 25 + 1), 16 * (8 * 9 + 1), 10 * (np.prod(final_shape) + 1)]
    each_entry: true
    mistakes:
      no_biases:
        answer: [600, 1152, 5760]
        credit: 0.5
        hint: {en: Each kernel has one bias and so has each output of the last layer., he: לכל גרעין יש איבר היסט אחד וכך גם לכל מוצא של השכבה האחרונה.}
      flat_kernels:
        answer: [208, 160, 5770]
        hint: {en: A kernel has separate weights for each input channel., he: לגרעין יש משקלים נפרדים לכל ערוץ קלט.}
    solution:
      en: &counts |
        $$8(3\cdot 5^2+1)=<<parameter_counts[0]>>,\qquad 16(8\cdot 3^2+1)=<<parameter_counts[1]>>,\qquad 10(16\cdot 6^2+1)=<<parameter_counts[2]>>$$
      he: *counts

  conv2d:
    section:
      en: |
        ### In numpy

        `X` is one image, of shape `(C, H, W)`, and need not be square. Loops are fine. Use no ready-made convolution, pooling or automatic
        differentiation, and do not change the arguments.
      he: |
        ### מימוש ב־numpy

        המערך `X` הוא תמונה אחת, בגודל `(C, H, W)`, והיא אינה בהכרח ריבועית. מותר להשתמש בלולאות. אל תשתמשו במימוש מוכן של קונבולוציה,
        של pooling או של גזירה אוטומטית, ואל תשנו את הארגומנטים.
    points: 3
    prompt:
      en: Return the output $Z$ of a convolutional layer, with no activation, in shape `(F, H_out, W_out)`. `kernels` has shape `(F, C, k, k)` and `biases` has shape `(F,)`. `padding` may be 0.
      he: החזירו את המוצא $Z$ של שכבת קונבולוציה, בלי פונקציית הפעלה, במערך בגודל `(F, H_out, W_out)`. המערך `kernels` הוא בגודל `(F, C, k, k)`, והמערך `biases` בגודל `(F,)`. ייתכן ש־`padding` הוא 0.
    function: conv2d(X, kernels, biases, stride, padding)
    inputs: &layer
      C: 1..2
      F: 1..3
      H: 3..5
      W: 4..7
      k: 2..3
      stride: 1..3
      padding: 0..2
      X: array(C, H, W)
      kernels: array(F, C, k, k, low=-1, high=1)
      biases: vector(F)
    cases: &layers
      - {C: 1, F: 1, H: 3, W: 4, k: 2, stride: 1, padding: 0}
      - {C: 2, F: 2, H: 4, W: 5, k: 3, stride: 2, padding: 1}
      - {C: 3, F: 2, H: 7, W: 4, k: 3, stride: 1, padding: 1, hidden: true}
      - {C: 2, F: 3, H: 7, W: 5, k: 2, stride: 2, padding: 0, hidden: true}
      - {k: 1, edge: true}
      - {H: 3, W: 3, k: 3, padding: 0, edge: true}
    draws: {public: 3, hidden: 4}
    forbid: &ready_made [scipy.signal, scipy.ndimage, skimage, cv2, torch, jax, tensorflow, autograd]
    mistakes:
      flipped: {code: 'conv2d(X, kernels[:, :, ::-1, ::-1], biases, stride, padding)', credit: 0.5, hint: *flipped}
      bias_per_channel:
        code: conv2d(X, kernels, biases * len(X), stride, padding)
        credit: 0.5
        hint: {en: The bias is added once for each input channel. Add it after the sum., he: איבר ההיסט מתווסף פעם אחת לכל ערוץ קלט. הוסיפו אותו רק אחרי הסכימה.}
      last_channel:
        code: conv2d(X[-1:], kernels[:, -1:], biases, stride, padding)
        hint: {en: 'Only the last input channel counts. Did you write `=` for `+=`?', he: 'רק ערוץ הקלט האחרון משפיע. האם כתבתם `=` במקום `+=`?'}
      no_stride:
        code: |
          _, rows, columns = conv2d(X, kernels, biases, stride, padding).shape
          conv2d(X, kernels, biases, 1, padding)[:, :rows, :columns]
        hint: {en: The shape is right but the window moves by 1. Window `i` starts at `i * stride`., he: הגודל נכון אבל החלון זז בכל פעם בפיקסל אחד. החלון ה־`i` מתחיל ב־`i * stride`.}
    solution:
      en: Pad the two spatial axes only. At each place, `kernels * X[window]` multiplies the window by all the kernels at once; sum over all but the first axis.
      he: מרפדים רק את שני הצירים המרחביים. בכל מיקום, הביטוי `kernels * X[window]` כופל את החלון בכל הגרעינים בבת אחת; סוכמים על כל הצירים מלבד הראשון.

  conv_backward:
    points: 3
    prompt:
      en: |
        You get `G`, the gradient of some loss with respect to that layer's output, in the output's shape. Return `(dX, d_kernels, d_biases)`,
        the gradients of the same loss with respect to the image, the kernels and the biases, each in the shape of its array.
      he: |
        נתון `G`, הגרדיאנט של הפסד כלשהו לפי המוצא של אותה שכבה, בגודל של המוצא. החזירו את `(dX, d_kernels, d_biases)`,
        הגרדיאנטים של אותו הפסד לפי התמונה, הגרעינים ואיברי ההיסט, כל אחד בגודל של המערך שלו.
    function: conv_backward(X, kernels, G, stride, padding)
    inputs: {<<: *layer, G: 'array(F, (H + 2 * padding - k) // stride + 1, (W + 2 * padding - k) // stride + 1, low=-1, high=1)'}
    cases: *layers
    draws: {public: 3, hidden: 4}
    forbid: *ready_made
    mistakes:
      padding_kept:
        code: conv_backward(np.pad(X, [(0, 0), (padding, padding), (padding, padding)]), kernels, G, stride, 0)
        credit: 0.5
        hint: {en: The padding is no part of the image. Cut it off `dX`., he: הריפוד אינו חלק מהתמונה. הסירו אותו מ־`dX`.}
      empty_slice:
        code: |
          dX, d_kernels, d_biases = conv_backward(X, kernels, G, stride, padding)
          dX if padding else dX[:, :0, :0], d_kernels, d_biases
        credit: 0.5
        hint: {en: 'The slice `padding:-padding` is empty when `padding` is 0.', he: 'החיתוך `padding:-padding` ריק כאשר `padding` הוא 0.'}
      averaged:
        code: |
          dX, d_kernels, d_biases = conv_backward(X, kernels, G, stride, padding)
          dX, d_kernels / G[0].size, d_biases / G[0].size
        credit: 0.5
        hint: *averaged
      overwritten:
        code: |
          d_padded = np.pad(0 * X, [(0, 0), (padding, padding), (padding, padding)])
          for place, window in windows(d_padded, kernels.shape[2], stride):
              d_padded[window] = np.tensordot(G[place], kernels, axes=1)
          dX = d_padded[:, padding : padding + X.shape[1], padding : padding + X.shape[2]]
          dX, *conv_backward(X, kernels, G, stride, padding)[1:]
        hint: {en: A pixel may lie in several windows. Add up what it gets from each., he: פיקסל יכול להשתייך לכמה חלונות. סכמו את מה שהוא מקבל מכולם.}
    solution:
      en: Walk the same windows as in the forward pass. Each output's gradient, times the kernel, is added to its window; times the window, it is added to the kernel. A bias gets the sum over its channel.
      he: עוברים על אותם חלונות כמו במעבר קדימה. הגרדיאנט של כל מוצא, כפול הגרעין, מתווסף לחלון שלו; כפול החלון, הוא מתווסף לגרעין. איבר ההיסט מקבל את הסכום על פני הערוץ שלו.

  max_pool:
    points: 2
    prompt:
      en: Pool each channel in square blocks of side `size`, starting at the top left. Drop the last rows and columns if they do not fill a block. Return shape `(C, H // size, W // size)`.
      he: בצעו max pooling בכל ערוץ, בבלוקים ריבועיים שצלעם `size`, החל מהפינה השמאלית העליונה. השמיטו את השורות והעמודות האחרונות אם אינן ממלאות בלוק. החזירו מערך בגודל `(C, H // size, W // size)`.
    function: max_pool(X, size)
    inputs: &pooled
      C: 1..3
      size: 2..3
      rows: 1..2
      columns: 2..3
      H: rows * size
      W: columns * size
      # No two entries are equal.
      X: (rng.permutation(C * H * W).reshape(C, H, W) - C * H * W // 2) / 4
    cases: &blocks
      - {C: 1, size: 2, H: 4, W: 4}
      - {C: 2, size: 2, H: 4, W: 2, X: '-(1 + rng.permutation(16).reshape(2, 4, 2)) / 4'}
      - {C: 1, size: 2, H: 5, W: 3, edge: true}
      - {C: 2, size: 3, H: 5, W: 8, edge: true, hidden: true}
      - {size: 1, edge: true}
    draws: {public: 3, hidden: 4}
    forbid: *ready_made
    mistakes:
      mean:
        code: |
          Z = max_pool(X, size)
          for place, window in windows(X, size, size):
              Z[place] = X[window].mean(axis=(1, 2))
          Z
        hint: {en: This is average pooling. Keep the largest entry., he: חישבתם את הממוצע בכל בלוק. יש לשמור את האיבר הגדול ביותר.}
      across_channels:
        code: max_pool(X, size).max(axis=0) + 0 * max_pool(X, size)
        hint: {en: The maximum runs over the channels too. Pool each channel by itself., he: המקסימום מחושב גם על פני הערוצים. טפלו בכל ערוץ בנפרד.}
      from_zero:
        code: np.maximum(max_pool(X, size), 0)
        credit: 0.5
        hint: {en: A block may be all negative. Do not start the search from 0., he: ייתכן שכל איברי הבלוק שליליים. אל תתחילו את חיפוש המקסימום מ־0.}
    solution:
      en: These are the windows of a convolution whose stride equals its size, with a maximum over the two spatial axes. The layer has no parameters.
      he: אלה החלונות של קונבולוציה שהפסיעה שלה שווה לגודל הגרעין, ובכל חלון לוקחים מקסימום על פני שני הצירים המרחביים. בשכבה הזו אין פרמטרים נלמדים.

  max_pool_backward:
    points: 2
    prompt:
      en: You get `G`, the gradient of some loss with respect to `max_pool(X, size)`. Return the gradient with respect to `X`, in the shape of `X`. No block has a tie for its maximum.
      he: נתון `G`, הגרדיאנט של הפסד כלשהו לפי `max_pool(X, size)`. החזירו את הגרדיאנט לפי `X`, בגודל של `X`. בכל בלוק יש מקסימום יחיד.
    function: max_pool_backward(X, G, size)
    inputs: {<<: *pooled, G: 'array(C, H // size, W // size)'}
    cases: *blocks
    draws: {public: 3, hidden: 4}
    forbid: *ready_made
    mistakes:
      whole_block:
        code: max_pool_backward(0 * X, G, size)
        hint: &only_the_largest
          en: Nudge an entry that is not the largest in its block. Does the output change?
          he: שנו מעט איבר שאינו הגדול בבלוק שלו. האם המוצא משתנה?
      shared_out: {code: 'max_pool_backward(0 * X, G, size) / size**2', hint: *only_the_largest}
      mask_alone:
        code: max_pool_backward(X, np.ones_like(G), size)
        hint: {en: You found the right places. The chain rule also multiplies by `G`., he: מצאתם את המקומות הנכונים. לפי כלל השרשרת יש לכפול גם ב־`G`.}
    solution:
      en: Near the input, each output is simply a copy of its block's largest entry. That entry gets the whole gradient; the others, and any dropped rows and columns, get 0.
      he: בסביבת הקלט, כל מוצא הוא פשוט עותק של האיבר הגדול בבלוק שלו. האיבר הזה מקבל את כל הגרדיאנט; האחרים, וגם השורות והעמודות שהושמטו, מקבלים 0.

  shuffled_pixels:
    section: {en: '### Understanding', he: '### שאלות הבנה'}
    prompt:
      en: The pixels of all the images, for training and for testing, are shuffled by one fixed permutation. We train a CNN and an MLP afresh. Which should we expect to do worse than before?
      he: מערבבים את הפיקסלים של כל התמונות, באימון ובמבחן, לפי תמורה קבועה אחת, ומאמנים מחדש רשת CNN ורשת MLP. ביצועיה של איזו רשת צפויים להיפגע?
    options:
      a: {en: Only the CNN., he: רק של רשת ה־CNN.}
      b: {en: Only the MLP., he: רק של רשת ה־MLP.}
      c: {en: Both., he: של שתיהן.}
      d: {en: Neither., he: של אף אחת מהן.}
    expect: a
    mistakes:
      mlp:
        answer: b
        hint: {en: 'Which of the two relies on which pixels are neighbours?', he: 'איזו משתי הרשתות מסתמכת על השכנות בין הפיקסלים?'}
      both:
        answer: c
        hint: {en: 'What happens to a fully connected layer if its columns are shuffled the same way?', he: 'מה קורה לשכבה בקישוריות מלאה אם מערבבים את עמודותיה באותו אופן?'}
      neither:
        answer: d
        hint: {en: 'No information is lost. But what does a small window see now?', he: 'שום מידע לא אבד. אבל מה רואה כעת חלון קטן?'}
    solution:
      en: An MLP treats all its inputs alike, so it faces the same problem. A CNN assumes that neighbours are related. That prior knowledge is its advantage on images, and the shuffle makes it false.
      he: רשת MLP מתייחסת לכל הקלטים באותו אופן, ולכן מבחינתה הבעיה לא השתנתה. רשת CNN מניחה שיש קשר בין פיקסלים שכנים. הידע המוקדם הזה הוא היתרון שלה בתמונות, ואחרי הערבוב הוא כבר אינו נכון.

  cnn_properties:
    prompt:
      en: Which of these are true? Give all that apply.
      he: אילו מהטענות הבאות נכונות? רשמו את כל הנכונות.
    options:
      a: {en: The entries of the kernels are hyper-parameters., he: ערכי הגרעינים הם היפר־פרמטרים.}
      b: {en: A convolutional layer has as many parameters for a large image as for a small one., he: מספר הפרמטרים בשכבת קונבולוציה אינו תלוי ברוחב התמונה ובגובהה.}
      c: {en: A convolutional layer can compute maps that no fully connected layer of the same sizes can., he: שכבת קונבולוציה יכולה לחשב העתקות ששכבה בקישוריות מלאה באותם גדלים אינה יכולה לחשב.}
      d: {en: One stack of convolutions can serve classification or regression; the last layer and the loss decide., he: אותן שכבות קונבולוציה יכולות לשמש לסיווג או לרגרסיה; השכבה האחרונה וההפסד הם שקובעים.}
    expect: [b, d]
    hint:
      en: Ask what training changes, and write a convolution as a product with one large matrix.
      he: שאלו מה משתנה במהלך האימון, ונסו לרשום קונבולוציה ככפל במטריצה גדולה אחת.
    mistakes:
      designed_kernels:
        answer: [a, b, d]
        hint: {en: 'We choose the number and size of the kernels. What was `d_kernels` for?', he: 'את מספר הגרעינים ואת גודלם אנחנו בוחרים. לשם מה חישבתם את `d_kernels`?'}
      more_powerful:
        answer: [b, c, d]
        hint: {en: 'A convolution is affine. Which affine maps can a fully connected layer compute?', he: 'קונבולוציה היא העתקה אפינית. אילו העתקות אפיניות יכולה לחשב שכבה בקישוריות מלאה?'}
    solution:
      en: |
        The architecture is the hyper-parameter, and the kernels are learned. A convolution is a fully connected layer with mostly zero and shared weights: it
        expresses less, and so needs less data. As in an MLP, softmax and the likelihood make it a classifier, and a squared loss makes it a regressor.
      he: |
        מבנה הרשת הוא ההיפר־פרמטר, והגרעינים נלמדים. קונבולוציה היא שכבה בקישוריות מלאה שרוב משקליה אפס והשאר משותפים: היא מייצגת
        פחות פונקציות, ולכן דרושות לה פחות דגימות. כמו ב־MLP, עם softmax וסבירות מרבית מתקבל מסווג, ועם הפסד ריבועי מתקבלת רגרסיה.
