title: {en: Histograms as densities, he: שערוך צפיפות בעזרת היסטוגרמה}

theory:
  en: |
    A **generative** method first estimates how the data are distributed, and predicts from that. The simplest estimate of a
    density is a **histogram**. Edges $e_0<e_1<\dots<e_B$, which are hyper-parameters, cut the line into $B$ **bins**. The estimate
    $\hat{p}$ is constant in each bin and 0 outside them, and the **area** above a bin that holds $n_k$ of the $N$ samples is their share:

    $$\int_{e_k}^{e_{k+1}}\hat{p}(x)\,dx=\frac{n_k}{N} .$$

    To classify, estimate one density for each class, estimate each class's probability by its share of the sample, and apply Bayes' rule:

    $$\hat{p}(y\mid x)=\frac{\hat{p}(x\mid y)\,\hat{p}(y)}{\sum_c\hat{p}(x\mid c)\,\hat{p}(c)} .$$
  he: |
    בגישה ה**גנרטיבית** משערכים תחילה את פילוג הנתונים, וממנו גוזרים את החזאי. המשערך הפשוט ביותר לצפיפות הוא **היסטוגרמה**.
    הגבולות $e_0<e_1<\dots<e_B$, שהם היפר־פרמטרים, מחלקים את הישר ל־$B$ **תאים**. המשערך $\hat{p}$ קבוע בכל תא ומתאפס מחוץ
    לתאים, וה**שטח** שמעל תא שמכיל $n_k$ מתוך $N$ הדגימות שווה לחלקן היחסי:

    $$\int_{e_k}^{e_{k+1}}\hat{p}(x)\,dx=\frac{n_k}{N} .$$

    לצורך סיווג משערכים צפיפות נפרדת לכל מחלקה, משערכים את הסתברות המחלקה לפי שכיחותה היחסית במדגם, ומפעילים את כלל בייס:

    $$\hat{p}(y\mid x)=\frac{\hat{p}(x\mid y)\,\hat{p}(y)}{\sum_c\hat{p}(x\mid c)\,\hat{p}(c)} .$$

statement:
  en: |
    Each bin holds its left edge but not its right one, except the last bin, which holds both. Bins may differ in width. In the
    functions, the samples `x` have shape `(N,)` and all lie in some bin, and `edges` is increasing and has shape `(B + 1,)`.
    Do not change the inputs.
  he: |
    כל תא כולל את גבולו השמאלי ולא את הימני, פרט לתא האחרון, שכולל את שניהם. התאים אינם בהכרח שווים ברוחבם. בפונקציות, מערך
    הדגימות `x` הוא בגודל `(N,)` וכל דגימה שייכת לאחד התאים, והמערך `edges` ממוין בסדר עולה וגודלו `(B + 1,)`.
    אל תשנו את הקלט.

datasets:
  D:
    x: [0.5, 1, 1.2, 1.5, 1.9, 2, 2.5, 3.5, 5, 8]

figures:
  - caption:
      en: Two histograms of the same 200 synthetic samples, and the density that they were drawn from.
      he: שתי היסטוגרמות של אותן 200 דגימות סינתטיות, והצפיפות שממנה הוגרלו.
    x_label: $x$
    y_label: $\hat{p}(x)$
    code: |
      u = np.random.default_rng(1).normal(np.repeat([-1.5, 1.5], 100), 0.7)
      t = np.linspace(-4, 4, 161)
      fine, coarse = np.linspace(-4, 4, 49), np.linspace(-4, 4, 4)
      truth = sum(np.exp(-((t - mean) ** 2) / 0.98) for mean in (-1.5, 1.5)) / (1.4 * np.sqrt(2 * np.pi))
    series:
      - {kind: bars, x: fine, y: 'fit_histogram(u, fine)', label: {en: 48 bins, he: 48 תאים}}
      - {x: 'np.repeat(coarse, 2)', y: '[0, *np.repeat(fit_histogram(u, coarse), 2), 0]', label: {en: 3 bins, he: 3 תאים}}
      - {kind: dashed, x: t, y: truth, label: {en: true density, he: הצפיפות האמיתית}}

questions:
  fit_histogram:
    section: {en: '### Estimating a density', he: '### שערוך הצפיפות'}
    points: 3
    prompt:
      en: Return the value of $\hat{p}$ in each bin, in shape `(B,)`. Do the counting in your own code.
      he: החזירו את ערך $\hat{p}$ בכל תא, במערך בגודל `(B,)`. ממשו את הספירה בעצמכם.
    function: fit_histogram(x, edges)
    forbid: [numpy.histogram, numpy.histogramdd, matplotlib.pyplot.hist]
    inputs:
      edges: &edges (np.cumsum(vector(B + 1, 0.4, 2.5)) - 5).round(1) + 0.0
      x: &inside vector(N, edges[0] + 0.01, edges[-1] - 0.01)
      N: 7..40
      B: 3..6
    where: not np.isin(x, edges).any()
    cases:
      - {edges: [0, 2, 3, 7, 9], x: [2.5, 0.5, 2.2], N: 3, B: 4}
      - edges: [-1, 0, 2, 5]
        x: [-1, 0, 0, 2, 3]
        edge: true
        hint: &left_edge
          en: A point on an inner edge belongs to the bin on its right, and to that bin only.
          he: נקודה שנמצאת על גבול פנימי שייכת לתא שמימינו, ורק לו.
      - edges: [0, 1, 4]
        x: [0.5, 4, 4]
        edge: true
        hint: &last_edge
          en: The last bin holds its right edge too.
          he: התא האחרון כולל גם את גבולו הימני.
      - {B: 1, N: 4, edge: true}
    mistakes:
      counts:
        code: np.histogram(x, edges)[0]
        hint: &counts
          en: These are the counts. The total area under a density is 1.
          he: אלה מספרי הדגימות בתאים. השטח הכולל שמתחת לצפיפות הוא 1.
      shares:
        code: np.histogram(x, edges)[0] / len(x)
        hint: &shares
          en: These are the bins' probabilities, which are areas. To get a height, take the bin's width into account.
          he: אלה ההסתברויות של התאים, כלומר השטחים. כדי לקבל גובה יש להתחשב ברוחב התא.
      first_width:
        code: np.histogram(x, edges)[0] / len(x) / (edges[1] - edges[0])
        hint: &own_width
          en: The bins are not equally wide. Each needs its own width.
          he: התאים אינם שווים ברוחבם. לכל תא יש להשתמש ברוחב שלו.
      mean_width: {code: 'np.histogram(x, edges)[0] / len(x) / np.diff(edges).mean()', hint: *own_width}
    solution:
      en: Find each sample's bin, count, and divide each count by $N$ and by its bin's width. The areas then add up to 1.
      he: מוצאים את התא של כל דגימה, סופרים, ומחלקים את המספר בכל תא ב־$N$ וברוחב התא. סכום השטחים שמתקבל הוא 1.

  histogram_density:
    points: 2
    prompt:
      en: |
        Given the `heights` of the bins, of shape `(B,)`, return $\hat{p}$ at each point of `t`. Both `t` and the result have shape
        `(n,)`, and points may lie outside the bins.
      he: |
        בהינתן גובהי התאים `heights`, במערך בגודל `(B,)`, החזירו את $\hat{p}$ בכל נקודה של `t`. המערך `t` והתוצאה הם בגודל `(n,)`,
        והנקודות עשויות להימצא גם מחוץ לתאים.
    function: histogram_density(t, edges, heights)
    inputs:
      edges: *edges
      heights: (rng.dirichlet(3 * np.ones(B)) / np.diff(edges)).round(4)
      t: vector(n, edges[0] - 1.5, edges[-1] + 1.5)
      n: 5..20
      B: 3..6
    where: t.min() < edges[0] and t.max() > edges[-1] and not np.isin(t, edges).any()
    cases:
      - {edges: [-1, 0, 2, 5], heights: [0.3, 0.2, 0.1], t: [-1, 0, 2], edge: true, hint: *left_edge}
      - {edges: [0, 1, 4], heights: [0.4, 0.2], t: [0.5, 4], edge: true, hint: *last_edge}
    mistakes:
      clipped:
        code: histogram_density(t.clip(edges[0], edges[-1]), edges, heights)
        hint: {en: 'Outside the bins the density is 0, or its integral would be infinite.', he: 'מחוץ לתאים הצפיפות היא 0, אחרת האינטגרל שלה היה אינסופי.'}
      wrapped:
        code: np.where(t < edges[0], heights[-1], histogram_density(t, edges, heights))
        hint:
          en: To the left of all the bins your index is $-1$, which numpy reads as the last bin.
          he: משמאל לכל התאים מתקבל אצלכם האינדקס $-1$, שמציין ב־numpy את התא האחרון.
    solution:
      en: Look up each point's bin, and put 0 wherever the point is below the first edge or above the last.
      he: מאתרים את התא של כל נקודה, ומציבים 0 בכל נקודה שקטנה מהגבול הראשון או גדולה מהאחרון.

  sample_heights:
    prompt:
      en: For the sample above and the edges $0,1,2,4,8$, list the four values of $\hat{p}$, from left to right. Do it by hand.
      he: עבור המדגם שלמעלה והגבולות $0,1,2,4,8$, חשבו ידנית את ארבעת הערכים של $\hat{p}$, ורשמו אותם מהתא השמאלי לימני.
    expect: 1/20·[2, 8, 3, 1]
    from: fit_histogram(D.x, np.array([0.0, 1, 2, 4, 8]))
    mistakes:
      counts: {answer: [1, 4, 3, 2], hint: *counts}
      shares: {answer: [0.1, 0.4, 0.3, 0.2], hint: *shares}
      right_closed: {answer: [0.2, 0.4, 0.1, 0.05], hint: *left_edge}
      last_lost: {answer: [0.1, 0.4, 0.15, 0.025], hint: *last_edge}
    solution:
      en: |
        The counts are $<<np.histogram(D.x, EDGES)[0], row=True>>$ and the widths are $<<np.diff(EDGES), row=True>>$. With $N=10$
        the heights are $<<sample_heights, row=True>>$. The last bin has more samples than the first, and yet is lower.
      he: |
        מספרי הדגימות בתאים הם $<<np.histogram(D.x, EDGES)[0], row=True>>$, והרוחבים $<<np.diff(EDGES), row=True>>$. עבור $N=10$
        מתקבלים הגבהים $<<sample_heights, row=True>>$. בתא האחרון יש יותר דגימות מאשר בראשון, ובכל זאת הוא נמוך ממנו.
    solution_figures:
      - caption: {en: The sample and its histogram., he: המדגם וההיסטוגרמה שלו.}
        x_label: $x$
        y_label: $\hat{p}(x)$
        series: [{kind: bars, x: EDGES, y: sample_heights}, {kind: points, x: D.x, y: 0 * D.x}]

  probability:
    prompt:
      en: According to that estimate, what is the probability that $1.5\leq x\leq5$?
      he: לפי המשערך הזה, מה ההסתברות ש־$1.5\leq x\leq5$?
    expect: 11/20
    from: sample_heights @ np.array([0, 0.5, 2, 1])
    mistakes:
      counted:
        answer: 0.6
        hint:
          en: Do not count the samples or add up heights. Find the area under $\hat{p}$ over the interval.
          he: אין לספור דגימות או לסכום גבהים. חשבו את השטח שמתחת ל־$\hat{p}$ בקטע.
      whole_bins:
        answer: 0.9
        hint: {en: The interval covers only a part of two of the bins., he: שניים מהתאים נכללים בקטע רק בחלקם.}
    solution:
      en: The interval overlaps three bins, so the area is $0.5\cdot<<sample_heights[1]>>+2\cdot<<sample_heights[2]>>+1\cdot<<sample_heights[3]>>=<<probability>>$.
      he: הקטע חופף לשלושה תאים, ולכן השטח הוא $0.5\cdot<<sample_heights[1]>>+2\cdot<<sample_heights[2]>>+1\cdot<<sample_heights[3]>>=<<probability>>$.

  height_variance:
    section: {en: '### Choosing the bins', he: '### בחירת התאים'}
    points: 2
    prompt:
      en: |
        A bin has width $h$, and each of $N$ independent samples falls in it with probability $q$. Write the variance of the bin's
        height, as a formula in `q`, `h` and `N`, as text.
      he: |
        רוחבו של תא הוא $h$, וכל אחת מ־$N$ דגימות בלתי תלויות נופלת בו בהסתברות $q$. כתבו את השונות של גובה התא, כנוסחה בעזרת
        `q`, `h` ו־`N`, כטקסט.
    symbols: {q: 0..1, h: positive, N: positive integer}
    formula: q (1 - q) / (N h^2)
    mistakes:
      of_count:
        answer: N q (1 - q)
        hint: {en: That is the variance of the count. The height is the count times a constant., he: זוהי השונות של מספר הדגימות בתא. הגובה הוא המספר הזה כפול קבוע.}
      of_share: {answer: q (1 - q) / N, hint: *shares}
      not_squared:
        answer: q (1 - q) / (N h)
        hint: {en: A constant factor comes out of a variance squared., he: גורם קבוע יוצא מהשונות בריבוע.}
    solution:
      en: |
        The count is binomial, with variance $Nq(1-q)$, and the height is the count over $Nh$. So its variance is $q(1-q)/(Nh^2)$.
        In a narrow bin $q\approx p(x)h$, and this is about $p(x)/(Nh)$.
      he: |
        מספר הדגימות בתא מתפלג בינומית, בשונות $Nq(1-q)$, והגובה הוא המספר הזה חלקי $Nh$. לכן שונות הגובה היא $q(1-q)/(Nh^2)$.
        בתא צר מתקיים $q\approx p(x)h$, והשונות היא בקירוב $p(x)/(Nh)$.

  narrower_bins:
    prompt:
      en: The true density is smooth, and we split every bin in two, with the same sample. What typically happens to the estimate?
      he: הצפיפות האמיתית היא פונקציה חלקה, ואנו מפצלים כל תא לשניים, בלי לשנות את המדגם. מה יקרה בדרך כלל למשערך?
    options:
      a: {en: Its bias and its variance both fall., he: גם ההטיה וגם השונות יקטנו.}
      b: {en: Its bias falls and its variance grows., he: ההטיה תקטן והשונות תגדל.}
      c: {en: Its bias grows and its variance falls., he: ההטיה תגדל והשונות תקטן.}
      d: {en: Its heights are all halved., he: כל הגבהים יקטנו פי שניים.}
    expect: b
    mistakes:
      both:
        answer: a
        hint: {en: Each height now rests on about half as many samples., he: כל גובה נשען כעת על כמחצית ממספר הדגימות.}
      reversed:
        answer: c
        hint: {en: 'In the figure, which histogram misses the shape, and which is noisy?', he: 'איזו היסטוגרמה באיור מחמיצה את הצורה, ואיזו רועשת?'}
      halved:
        answer: d
        hint: {en: 'The counts are about halved, but so are the widths.', he: 'מספר הדגימות בכל תא קטן בערך פי שניים, אבל כך גם הרוחב.'}
    solution:
      en: Narrow bins follow the density more closely, but each has fewer samples. The edges are chosen to balance the two errors.
      he: תאים צרים עוקבים טוב יותר אחר הצפיפות, אבל בכל אחד מהם יש פחות דגימות. בוחרים את הגבולות כך שיאזנו בין שתי השגיאות.

  histogram_posterior:
    section: {en: '### Classifying with histograms', he: '### סיווג בעזרת היסטוגרמות'}
    points: 3
    prompt:
      en: |
        The labels `y`, of shape `(N,)`, are 0 and 1, and both appear. Fit a histogram to each class, on the same edges, and return
        $\hat{p}(y=1\mid t)$ for each point of `t`, in shape `(n,)`. Where both densities are 0, return $\hat{p}(y=1)$.
      he: |
        התגיות במערך `y`, שגודלו `(N,)`, הן 0 ו־1, ושתיהן מופיעות בו. התאימו היסטוגרמה לכל מחלקה, עם אותם גבולות, והחזירו את
        $\hat{p}(y=1\mid t)$ לכל נקודה של `t`, במערך בגודל `(n,)`. בנקודות שבהן שתי הצפיפויות מתאפסות, החזירו את $\hat{p}(y=1)$.
    function: histogram_posterior(x, y, edges, t)
    inputs: {edges: *edges, x: *inside, y: 'labels(N, 2)', t: 'vector(n, edges[0] - 0.5, edges[-1] + 0.5)', N: 9..35, n: 4..12, B: 2..5}
    where: 2 * y.sum() != N and not np.isin([*x, *t], edges).any()
    cases:
      - {x: [0.2, 0.4, 1.5, 2.5, 2.6], y: [0, 0, 1, 0, 1], edges: [0, 1, 2, 4], t: [0.5, 1.2, 3]}
      - x: [0.2, 0.4, 0.6, 3.5, 4.5]
        y: [0, 0, 1, 0, 1]
        edges: [0, 1, 3, 5]
        t: [0.5, 2, 4, 6]
        hint:
          en: This case has an empty bin and a point outside the bins, where Bayes' rule gives $0/0$.
          he: במקרה הזה יש תא ריק ונקודה מחוץ לתאים, ושם כלל בייס נותן $0/0$.
    mistakes:
      no_priors:
        code: |
          p0, p1 = (histogram_density(t, edges, fit_histogram(x[y == c], edges)) for c in (0, 1))
          np.divide(p1, p0 + p1, out=np.full(len(t), y.mean()), where=p0 + p1 > 0)
        hint:
          en: The classes are not equally common. Multiply each density by its class's share.
          he: המחלקות אינן שכיחות באותה מידה. הכפילו כל צפיפות בחלק היחסי של המחלקה שלה.
      half_when_empty:
        code: np.where(histogram_density(t, edges, fit_histogram(x, edges)) > 0, histogram_posterior(x, y, edges, t), 0.5)
        credit: 0.5
        hint:
          en: Where there are no samples, fall back on the share of class 1 in the whole sample.
          he: היכן שאין דגימות, החזירו את החלק היחסי של מחלקה 1 במדגם כולו.
    solution:
      en: |
        The widths and the classes' sizes cancel, and what is left is the share of class 1 among the samples in the point's bin. An
        empty bin teaches nothing, even when its neighbours are full.
      he: |
        רוחבי התאים וגודלי המחלקות מצטמצמים, ונשאר החלק היחסי של מחלקה 1 בין הדגימות שבתא של הנקודה. מתא ריק אי אפשר ללמוד דבר,
        גם אם התאים שלידו מלאים.

  samples_needed:
    prompt:
      en: |
        There are $d$ features, each cut into $B$ bins, and we want $m$ samples on average in each cell of the joint histogram. How
        many samples do we need? Write a formula in `m`, `B` and `d`.
      he: |
        נתונים $d$ מאפיינים, וכל אחד מהם מחולק ל־$B$ תאים. אנו רוצים שבכל תא של ההיסטוגרמה המשותפת יהיו בממוצע $m$ דגימות. כמה
        דגימות נדרשות? כתבו נוסחה בעזרת `m`, `B` ו־`d`.
    symbols: {m: positive integer, B: integer 2..12, d: integer 1..9}
    formula: m B^d
    mistakes:
      separate:
        answer: m B d
        hint: &combinations
          en: A cell is a choice of one bin for every feature. Count the cells for $B=10$ and $d=3$.
          he: תא משותף נקבע על ידי בחירת תא אחד לכל מאפיין. ספרו את התאים עבור $B=10$ ו־$d=3$.
      swapped: {answer: m d^B, hint: *combinations}
    solution:
      en: |
        There are $B^d$ cells, so $mB^d$. With $m=B=d=10$ that is $10^{11}$ samples: the need grows exponentially with the dimension.
      he: |
        יש $B^d$ תאים, ולכן נדרשות $mB^d$ דגימות. אם שלושת הגדלים שווים ל־10, מדובר ב־$10^{11}$ דגימות: הכמות גדלה מעריכית עם הממד.

  best_use:
    prompt:
      en: For which task is a histogram a good tool?
      he: לאיזו משימה היסטוגרמה היא כלי מתאים?
    options:
      a: {en: Classifying images by the joint density of their 784 pixels., he: סיווג תמונות לפי הצפיפות המשותפת של 784 הפיקסלים שלהן.}
      b: {en: Estimating the density beyond the range of the sample., he: שערוך הצפיפות מעבר לטווח המדגם.}
      c: {en: Estimating the slope of a density., he: שערוך השיפוע של צפיפות.}
      d: {en: 'Seeing whether the durations of 10,000 rides have one peak or two.', he: 'בדיקה, על סמך 10,000 נסיעות, אם לפילוג של משך הנסיעה יש שיא אחד או שניים.'}
    expect: d
    mistakes:
      images:
        answer: a
        hint: {en: 'How many cells are there, even with two bins for each pixel?', he: 'כמה תאים יש, אפילו עם שני תאים בלבד לכל פיקסל?'}
      beyond:
        answer: b
        hint: {en: 'What does the estimate say where no sample has fallen?', he: 'מהו ערך המשערך במקום שלא נפלה בו אף דגימה?'}
      slope:
        answer: c
        hint: {en: 'What is the slope of the estimate inside a bin?', he: 'מהו שיפוע המשערך בתוך תא?'}
    solution:
      en: |
        A quick look at one variable, with plenty of data. With many features almost every new point falls in an empty cell, so
        histograms are seldom of use in supervised learning.
      he: |
        לבחינה מהירה של משתנה יחיד, כשיש נתונים רבים. כשיש מאפיינים רבים, כמעט כל נקודה חדשה נופלת בתא ריק, ולכן היסטוגרמות כמעט
        אינן משמשות בלמידה מונחית.
