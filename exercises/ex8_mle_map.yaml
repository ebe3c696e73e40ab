title: {en: Maximum likelihood and MAP, he: שערוך סבירות מרבית ושערוך MAP}

theory:
  en: |
    A **parametric model** $p(x;\theta)$ is a family of distributions, and estimating means picking one of them. The
    **likelihood** of $\theta$ is the density that it gives to the sample. For independent samples it is a product,
    so we work with its logarithm. The **maximum likelihood estimate** (MLE) is

    $$\hat{\theta}_{\text{MLE}}=\arg\max_\theta\sum_{i=1}^N\log p(x_i;\theta) .$$

    What we believe about $\theta$ before seeing data is a **prior** $p(\theta)$. By Bayes' rule the **posterior** is
    proportional to the likelihood times the prior, and the **maximum a posteriori** (MAP) estimate is its peak:

    $$\hat{\theta}_{\text{MAP}}=\arg\max_\theta\left[\log p(\theta)+\sum_{i=1}^N\log p(x_i\mid\theta)\right] .$$
  he: |
    **מודל פרמטרי** $p(x;\theta)$ הוא משפחה של פילוגים, ושערוך הוא בחירה של אחד מהם. **הסבירות** של $\theta$ היא
    הצפיפות שהמודל נותן למדגם. כשהדגימות בלתי תלויות זו מכפלה, ולכן נוח לעבוד עם הלוגריתם שלה.
    **משערך הסבירות המרבית** (MLE) הוא

    $$\hat{\theta}_{\text{MLE}}=\arg\max_\theta\sum_{i=1}^N\log p(x_i;\theta) .$$

    את מה שידוע לנו על $\theta$ עוד לפני המדגם מתאר **הפילוג האפריורי** $p(\theta)$. לפי כלל בייס, **הפילוג האפוסטריורי**
    פרופורציוני למכפלת הסבירות בפילוג האפריורי, ו**משערך MAP** הוא נקודת השיא שלו:

    $$\hat{\theta}_{\text{MAP}}=\arg\max_\theta\left[\log p(\theta)+\sum_{i=1}^N\log p(x_i\mid\theta)\right] .$$

statement:
  en: |
    You will derive such estimates for three families of distributions. Samples are independent, and logarithms are
    natural. Write formulas as text, in plain, numpy or LaTeX style. The sample is the vector `x` of `N` entries, and
    its sum is `sum_i x_i` or `sum(x)`. Functions must leave their arguments unchanged.
  he: |
    בתרגיל זה תפתחו משערכים כאלה עבור שלוש משפחות של פילוגים. הדגימות בלתי תלויות, וכל הלוגריתמים טבעיים.
    כתבו את הנוסחאות כטקסט, בכתיב פשוט, בסגנון numpy או ב־LaTeX. המדגם הוא הווקטור `x`, שבו `N` איברים, ואת סכומו
    כותבים `sum_i x_i` או `sum(x)`. בפונקציות, אל תשנו את הארגומנטים.

datasets:
  D:
    x: [2, 3, 7, 4, 9]
    caption: {en: Five measurements, he: חמש מדידות}

symbols: {x: vector(N) positive}

figures:
  - caption:
      en: The chance $\theta$ of heads, after 4 heads in 5 tosses. The posterior peaks between the prior and the likelihood. Each curve is scaled to height 1.
      he: ההסתברות $\theta$ לקבל עץ, לאחר חמש הטלות מטבע שבארבע מהן התקבל עץ. שיא הפילוג האפוסטריורי נמצא בין שיא הפילוג האפריורי לשיא הסבירות. כל עקומה נורמלה לגובה 1.
    x_label: $\theta$
    code: |
      t = np.linspace(0, 1, 101)
      prior, likelihood = (t * (1 - t)) ** 3, t**4 * (1 - t)
    series:
      - {kind: dashed, x: t, y: prior / prior.max(), label: {en: prior, he: אפריורי}}
      - {kind: dashed, x: t, y: likelihood / likelihood.max(), label: {en: likelihood, he: סבירות}}
      - {x: t, y: prior * likelihood / (prior * likelihood).max(), label: {en: posterior, he: אפוסטריורי}}

questions:
  log_likelihood:
    section:
      en: |
        ### Waiting times

        The times between calls to a help desk are exponential, with an unknown rate $\lambda>0$:

        $$p(x;\lambda)=\lambda e^{-\lambda x},\qquad x>0 .$$
      he: |
        ### זמני המתנה

        הזמן שעובר בין שיחות למוקד תמיכה מתפלג מעריכית, בקצב לא ידוע $\lambda>0$:

        $$p(x;\lambda)=\lambda e^{-\lambda x},\qquad x>0 .$$
    prompt:
      en: Write the log-likelihood of the whole sample, in terms of `x`, `N` and the rate `lam`. Do not divide it by $N$.
      he: רשמו את לוג־הסבירות של המדגם כולו, בעזרת `x`, `N` והקצב `lam`. אל תחלקו ב־$N$.
    symbols: {lam: positive}
    formula: N log(lam) - lam sum_i x_i
    mistakes:
      one_logarithm:
        answer: log(lam) - lam sum_i x_i
        hint:
          en: Every sample brings its own factor $\lambda$ to the product.
          he: כל דגימה תורמת למכפלה גורם $\lambda$ משלה.
      logarithm_of_sum:
        answer: log(sum_i lam exp(-lam x_i))
        hint:
          en: The densities of independent samples multiply. It is their logarithms that add up.
          he: צפיפויות של דגימות בלתי תלויות מוכפלות זו בזו. רק הלוגריתמים שלהן מתחברים.
    solution:
      en: &log_likelihood |
        $$\log\prod_{i=1}^N\lambda e^{-\lambda x_i}=N\log\lambda-\lambda\sum_{i=1}^N x_i$$
      he: *log_likelihood

  rate_mle:
    prompt:
      en: Write the MLE of $\lambda$, in terms of `x` and `N`.
      he: רשמו את משערך הסבירות המרבית של $\lambda$, בעזרת `x` ו־`N`.
    formula: N / (sum_i x_i)
    mistakes:
      the_mean:
        answer: 1/N sum_i x_i
        hint:
          en: That estimates the expected wait. A rate is calls per unit of time, so long waits should make it small.
          he: זהו משערך לתוחלת של זמן ההמתנה. קצב הוא מספר השיחות ליחידת זמן, ולכן המתנות ארוכות צריכות להקטין אותו.
      mean_of_rates:
        answer: 1/N sum_i 1/x_i
        hint:
          en: Averaging the estimates of single samples does not maximise the joint likelihood. Differentiate it.
          he: ממוצע של משערכים מדגימות בודדות אינו ממקסם את הסבירות המשותפת. גזרו אותה והשוו לאפס.
    solution:
      en: The log-likelihood is concave, and its derivative $N/\lambda-\sum_i x_i$ vanishes at $\hat{\lambda}=N/\sum_i x_i$.
      he: לוג־הסבירות היא פונקציה קעורה, והנגזרת שלה, $N/\lambda-\sum_i x_i$, מתאפסת בנקודה $\hat{\lambda}=N/\sum_i x_i$.

  rate_map:
    points: 2
    prompt:
      en: Write the MAP estimate of $\lambda$ under the prior $p(\lambda)=\beta^2\lambda e^{-\beta\lambda}$, in terms of `x`, `N` and `beta`, which is positive.
      he: רשמו את משערך MAP של $\lambda$ עבור הפילוג האפריורי $p(\lambda)=\beta^2\lambda e^{-\beta\lambda}$, בעזרת `x`, `N` והקבוע החיובי `beta`.
    symbols: {beta: positive}
    formula: (N + 1) / (beta + sum_i x_i)
    mistakes:
      half_the_prior:
        answer: N / (beta + sum_i x_i)
        hint:
          en: The prior depends on $\lambda$ in two places, and each adds a term to the derivative.
          he: הפילוג האפריורי תלוי ב־$\lambda$ בשני מקומות, וכל אחד מהם מוסיף איבר לנגזרת.
      prior_per_sample:
        answer: 2 N / (N beta + sum_i x_i)
        hint: &prior_once
          en: All the samples share one parameter, so the prior is counted once, outside the sum.
          he: לכל הדגימות יש פרמטר אחד משותף, ולכן הפילוג האפריורי נספר פעם אחת, מחוץ לסכום.
      posterior_mean:
        answer: (N + 2) / (beta + sum_i x_i)
        hint: &posterior_mean
          en: That is the mean of the posterior. MAP is the place of its peak.
          he: זו התוחלת של הפילוג האפוסטריורי. משערך MAP הוא נקודת השיא שלו.
    solution:
      en: |
        Up to a constant, the log-posterior is $(N+1)\log\lambda-\lambda\left(\beta+\sum_i x_i\right)$. The prior acts like
        one more sample, of length $\beta$:

        $$\hat{\lambda}_{\text{MAP}}=\frac{N+1}{\beta+\sum_i x_i}$$
      he: |
        הלוגריתם של הפילוג האפוסטריורי הוא, עד כדי קבוע, $(N+1)\log\lambda-\lambda\left(\beta+\sum_i x_i\right)$. הפילוג
        האפריורי מתנהג אפוא כמו דגימה נוספת, שאורכה $\beta$:

        $$\hat{\lambda}_{\text{MAP}}=\frac{N+1}{\beta+\sum_i x_i}$$

  sample_mle:
    section:
      en: |
        ### The normal distribution

        In $d$ dimensions its density is as follows. In one dimension, $\Sigma$ is the variance $\sigma^2$.

        $$p(\boldsymbol{x};\boldsymbol{\mu},\Sigma)=\frac{1}{\sqrt{(2\pi)^d\det\Sigma}}
        \exp\left(-\frac{1}{2}(\boldsymbol{x}-\boldsymbol{\mu})^\top\Sigma^{-1}(\boldsymbol{x}-\boldsymbol{\mu})\right)$$
      he: |
        ### הפילוג הנורמלי

        הצפיפות הנורמלית ב־$d$ ממדים נתונה בנוסחה הבאה. בממד אחד, $\Sigma$ היא השונות $\sigma^2$.

        $$p(\boldsymbol{x};\boldsymbol{\mu},\Sigma)=\frac{1}{\sqrt{(2\pi)^d\det\Sigma}}
        \exp\left(-\frac{1}{2}(\boldsymbol{x}-\boldsymbol{\mu})^\top\Sigma^{-1}(\boldsymbol{x}-\boldsymbol{\mu})\right)$$
    prompt:
      en: Fit a normal distribution to the five measurements by maximum likelihood, by hand. Give $[\hat{\mu},\hat{\sigma}^2]$.
      he: התאימו ידנית פילוג נורמלי לחמש המדידות, בשיטת הסבירות המרבית. רשמו את $[\hat{\mu},\hat{\sigma}^2]$.
    expect: [5, 34/5]
    each_entry: true
    mistakes:
      unbiased:
        answer: [5, 17/2]
        credit: 0.5
        hint: &unbiased
          en: Dividing by $N-1$, as `np.cov` does, gives the unbiased estimate. It does not maximise the likelihood.
          he: חלוקה ב־$N-1$, כמו ב־`np.cov`, נותנת את המשערך חסר ההטיה. הוא אינו ממקסם את הסבירות.
      deviation:
        code: '[D.x.mean(), D.x.std()]'
        credit: 0.5
        hint: {en: The second entry is the variance and not the standard deviation., he: האיבר השני הוא השונות ולא סטיית התקן.}
    solution:
      en: |
        Set both derivatives of the log-likelihood to zero. The estimate of the variance divides by $N$, so on average it is a little too small.

        $$\hat{\mu}=\frac{1}{N}\sum_i x_i=<<sample_mle[0]>>,\qquad\hat{\sigma}^2=\frac{1}{N}\sum_i(x_i-\hat{\mu})^2=<<sample_mle[1]>>$$
      he: |
        משווים לאפס את שתי הנגזרות של לוג־הסבירות. במשערך השונות מחלקים ב־$N$, ולכן הוא מוטה מעט כלפי מטה.

        $$\hat{\mu}=\frac{1}{N}\sum_i x_i=<<sample_mle[0]>>,\qquad\hat{\sigma}^2=\frac{1}{N}\sum_i(x_i-\hat{\mu})^2=<<sample_mle[1]>>$$

  mean_map:
    points: 2
    prompt:
      en: |
        In one dimension, let the variance $\sigma^2$ be known, and give the mean the prior $\mu\sim\mathcal{N}(m,\tau^2)$.
        Write the MAP estimate of $\mu$, in terms of `x`, `N`, `m` and the standard deviations `sigma` and `tau`.
      he: |
        הניחו שבממד אחד השונות $\sigma^2$ ידועה, ושהפילוג האפריורי של התוחלת הוא $\mu\sim\mathcal{N}(m,\tau^2)$.
        רשמו את משערך MAP של $\mu$, בעזרת `x`, `N`, `m` וסטיות התקן `sigma` ו־`tau`.
    symbols: {x: vector(N), m: real, sigma: positive, tau: positive}
    formula: (tau^2 sum(x) + sigma^2 m) / (N tau^2 + sigma^2)
    mistakes:
      swapped:
        answer: (sigma^2 sum(x) + tau^2 m) / (N sigma^2 + tau^2)
        hint: &swapped
          en: The two variances have changed places. A narrow prior should pull the estimate towards $m$.
          he: שתי השונויות התחלפו. פילוג אפריורי צר אמור למשוך את המשערך אל $m$.
      prior_per_sample: {answer: (tau^2 mean(x) + sigma^2 m) / (tau^2 + sigma^2), hint: *prior_once}
      not_squared:
        answer: (tau sum(x) + sigma m) / (N tau + sigma)
        hint: &not_squared
          en: The exponent of a normal density divides by the variance, not by the standard deviation.
          he: במעריך של הצפיפות הנורמלית מחלקים בשונות, ולא בסטיית התקן.
    solution:
      en: |
        The derivative of the log-posterior is $\sum_i(x_i-\mu)/\sigma^2+(m-\mu)/\tau^2$. It vanishes at a weighted mean of the samples and $m$:

        $$\hat{\mu}_{\text{MAP}}=\frac{\tau^2\sum_i x_i+\sigma^2 m}{N\tau^2+\sigma^2}$$
      he: |
        נגזרת הלוגריתם של הפילוג האפוסטריורי היא $\sum_i(x_i-\mu)/\sigma^2+(m-\mu)/\tau^2$. היא מתאפסת בממוצע משוקלל של הדגימות ושל $m$:

        $$\hat{\mu}_{\text{MAP}}=\frac{\tau^2\sum_i x_i+\sigma^2 m}{N\tau^2+\sigma^2}$$

  sample_map:
    prompt:
      en: Compute that estimate for the five measurements, with $\sigma=2$, $m=1$ and $\tau=1$.
      he: חשבו את המשערך הזה על חמש המדידות, עבור $\sigma=2$, $m=1$ ו־$\tau=1$.
    expect: 29/9
    from: (5 * sample_mle[0] + 4) / 9
    mistakes:
      swapped: {answer: 101/21, hint: *swapped}
      prior_per_sample: {answer: 9/5, hint: *prior_once}
      not_squared: {answer: 27/7, hint: *not_squared}
    solution:
      en: The prior weighs as much as $\sigma^2/\tau^2=4$ samples at $m$, so $\hat{\mu}=\frac{<<D.x.sum()>>+4\cdot 1}{5+4}=<<sample_map>>\approx<<sample_map, 3>>$.
      he: הפילוג האפריורי שקול ל־$\sigma^2/\tau^2=4$ דגימות שערכן $m$, ולכן $\hat{\mu}=\frac{<<D.x.sum()>>+4\cdot 1}{5+4}=<<sample_map>>\approx<<sample_map, 3>>$.

  gaussian_mle:
    points: 2
    prompt:
      en: Return the MLE of a normal distribution as a pair `(mu, Sigma)`, of shapes `(d,)` and `(d, d)`. `X` has shape `(N, d)`, with a sample in each row.
      he: החזירו את משערך הסבירות המרבית של פילוג נורמלי כזוג `(mu, Sigma)`, בגדלים `(d,)` ו־`(d, d)`. המערך `X` הוא בגודל `(N, d)`, דגימה בכל שורה.
    function: gaussian_mle(X)
    inputs: {X: 'matrix(N, d, -1, 4)', N: 5..20, d: 2..4}
    cases: [{d: 1, edge: true}]
    forbid: [sklearn, scipy.stats]
    mistakes:
      unbiased: {code: 'X.mean(axis=0), np.atleast_2d(np.cov(X.T))', credit: 0.5, hint: *unbiased}
      not_centred:
        code: X.mean(axis=0), X.T @ X / len(X)
        hint: {en: Subtract the mean before you multiply., he: החסירו את התוחלת לפני ההכפלה.}
      diagonal:
        code: X.mean(axis=0), np.diag(X.var(axis=0))
        hint:
          en: The samples are independent, but the features of one sample need not be. Estimate the entries off the diagonal too.
          he: הדגימות בלתי תלויות, אבל המאפיינים של אותה דגימה יכולים להיות תלויים. שערכו גם את האיברים שמחוץ לאלכסון.
    solution:
      en: As in one dimension, $\hat{\boldsymbol{\mu}}$ is the mean row, and $\hat{\Sigma}=\frac{1}{N}\sum_i(\boldsymbol{x}_i-\hat{\boldsymbol{\mu}})(\boldsymbol{x}_i-\hat{\boldsymbol{\mu}})^\top$.
      he: כמו בממד אחד, $\hat{\boldsymbol{\mu}}$ הוא ממוצע השורות, ו־$\hat{\Sigma}=\frac{1}{N}\sum_i(\boldsymbol{x}_i-\hat{\boldsymbol{\mu}})(\boldsymbol{x}_i-\hat{\boldsymbol{\mu}})^\top$.

  gaussian_log_likelihood:
    points: 2
    prompt:
      en: |
        Return the log-likelihood of all the rows of `X`, with every constant, as one number. The shapes are as above. It must
        stay finite even for a sample so far from `mu` that its density rounds to 0.
      he: |
        החזירו את לוג־הסבירות של כל שורות `X` יחד, כולל כל הקבועים, כמספר יחיד. הגדלים הם כמו בסעיף הקודם. התוצאה צריכה
        להישאר סופית גם כשדגימה רחוקה מ־`mu` עד כדי כך שהצפיפות שלה מתעגלת ל־0.
    function: gaussian_log_likelihood(X, mu, Sigma)
    inputs: {X: 'array(N, d)', mu: 'vector(d, -1, 1)', Sigma: spd(d), N: 3..12, d: 2..4}
    cases:
      - {d: 1, edge: true}
      - X: [[90, -70], [1, 2], [0, 1]]
        edge: true
        hint:
          en: The first density rounds to 0, whose logarithm is infinite. Take the logarithm on paper, so that no `exp` is left.
          he: הצפיפות הראשונה מתעגלת ל־0, והלוגריתם של 0 אינו סופי. פשטו את הלוגריתם אנליטית, כך שלא יישאר `exp` בקוד.
    forbid: [sklearn, scipy.stats]
    mistakes:
      one_normaliser:
        code: gaussian_log_likelihood(X, mu, Sigma) + (len(X) - 1) * np.log(np.linalg.det(2 * np.pi * Sigma)) / 2
        hint: {en: Each sample has a normalising factor of its own., he: לכל דגימה יש גורם נרמול משלה.}
      no_constant:
        code: gaussian_log_likelihood(X, mu, Sigma) + X.size * np.log(2 * np.pi) / 2
        credit: 0.5
        hint:
          en: The factor $(2\pi)^d$ does not move the maximum, but it is part of the value.
          he: הגורם $(2\pi)^d$ אינו משנה את מיקום המקסימום, אבל הוא חלק מהערך.
      no_inverse:
        code: -np.sum(np.sum((X - mu) @ Sigma * (X - mu), axis=1) + np.log(np.linalg.det(2 * np.pi * Sigma))) / 2
        hint: {en: The exponent holds the inverse of $\Sigma$., he: במעריך מופיעה ההופכית של $\Sigma$.}
    solution:
      en: Each sample adds $-\frac{1}{2}\left[d\log 2\pi+\log\det\Sigma+(\boldsymbol{x}_i-\boldsymbol{\mu})^\top\Sigma^{-1}(\boldsymbol{x}_i-\boldsymbol{\mu})\right]$. Nothing here can underflow.
      he: כל דגימה תורמת $-\frac{1}{2}\left[d\log 2\pi+\log\det\Sigma+(\boldsymbol{x}_i-\boldsymbol{\mu})^\top\Sigma^{-1}(\boldsymbol{x}_i-\boldsymbol{\mu})\right]$. בצורה הזו שום דבר אינו מתעגל לאפס.

  categorical_map:
    section: {en: '### What a prior is for', he: '### לשם מה צריך פילוג אפריורי'}
    points: 2
    prompt:
      en: |
        A die lands on face $k$ with probability $p_k$, for $k=0,\dots,K-1$. The integer array `y`, of shape `(N,)`, holds its rolls,
        and some faces may never appear. Return the MAP estimate of the probabilities, in shape `(K,)`, under the
        prior $p(p_0,\dots,p_{K-1})\propto\prod_k p_k^{\alpha-1}$, where $\alpha\geq 1$ need not be whole.
      he: |
        קובייה נופלת על הפאה $k$ בהסתברות $p_k$, עבור $k=0,\dots,K-1$. מערך השלמים `y`, בגודל `(N,)`, מכיל את תוצאות ההטלות,
        וייתכן שחלק מהפאות אינן מופיעות בו. החזירו את משערך MAP של ההסתברויות, במערך בגודל `(K,)`, עבור הפילוג
        האפריורי $p(p_0,\dots,p_{K-1})\propto\prod_k p_k^{\alpha-1}$, כאשר $\alpha\geq 1$ ואינו בהכרח שלם.
    function: categorical_map(y, K, alpha)
    inputs: {y: 'labels(N, K)', N: 7..25, K: 3..6, alpha: 1.5..4.0}
    where: np.ptp(np.bincount(y)) > 0
    cases:
      - {alpha: 1, edge: true}
      - y: [2, 0, 2, 2]
        K: int(4)
        edge: true
        hint:
          en: Faces 1 and 3 never came up, and each still needs an entry.
          he: הפאות 1 ו־3 לא הופיעו כלל, ובכל זאת לכל אחת מהן צריך להיות איבר בתוצאה.
    mistakes:
      posterior_mean: {code: 'categorical_map(y, K, alpha + 1)', hint: *posterior_mean}
      no_prior:
        code: categorical_map(y, K, 1)
        hint: {en: This is the MLE. The prior has not been used., he: זהו משערך הסבירות המרבית. הפילוג האפריורי לא הובא בחשבון.}
      not_normalised:
        code: (np.bincount(y, minlength=K) + alpha - 1) / (len(y) + alpha - 1)
        hint:
          en: The probabilities must add up to 1. The prior adds to the count of every face.
          he: סכום ההסתברויות חייב להיות 1. הפילוג האפריורי מוסיף לספירה של כל אחת מהפאות.
    solution:
      en: |
        If face $k$ came up $n_k$ times, the log-posterior is $\sum_k(n_k+\alpha-1)\log p_k$ plus a constant. A Lagrange multiplier
        for $\sum_k p_k=1$ gives $\hat{p}_k=\frac{n_k+\alpha-1}{N+K(\alpha-1)}$. For $\alpha>1$, an unseen face is no longer thought impossible.
      he: |
        אם הפאה $k$ הופיעה $n_k$ פעמים, הלוגריתם של הפילוג האפוסטריורי הוא $\sum_k(n_k+\alpha-1)\log p_k$ ועוד קבוע. בעזרת כופל לגרנז׳
        לאילוץ $\sum_k p_k=1$ מקבלים $\hat{p}_k=\frac{n_k+\alpha-1}{N+K(\alpha-1)}$. כאשר $\alpha>1$, פאה שלא הופיעה כבר אינה נחשבת בלתי אפשרית.

  map_meets_mle:
    prompt:
      en: In which of these limits does the MAP estimate of the normal mean approach the MLE? Give all that apply.
      he: באילו מהגבולות הבאים משערך MAP של התוחלת בפילוג הנורמלי שואף למשערך הסבירות המרבית? רשמו את כל הנכונים.
    options:
      a: {en: 'The sample grows, $N\to\infty$.', he: 'המדגם גדל, $N\to\infty$.'}
      b: {en: 'The prior narrows, $\tau\to 0$.', he: 'הפילוג האפריורי נעשה צר, $\tau\to 0$.'}
      c: {en: 'The noise grows, $\sigma\to\infty$.', he: 'הרעש גדל, $\sigma\to\infty$.'}
      d: {en: 'The prior widens, $\tau\to\infty$.', he: 'הפילוג האפריורי נעשה רחב, $\tau\to\infty$.'}
    expect: [a, d]
    hint:
      en: For each limit, ask whether it makes us trust the data more, or the prior.
      he: בכל אחד מהגבולות, שאלו אם הוא גורם לנו לסמוך יותר על המדגם או על הידע המוקדם.
    mistakes:
      only_data:
        answer: [a]
        hint: {en: 'What does a nearly flat prior add to the log-likelihood?', he: 'מה מוסיף ללוג־הסבירות פילוג אפריורי כמעט אחיד?'}
      narrow_prior:
        answer: [a, b]
        hint: {en: 'A narrow prior is a strong belief. Where does it hold the estimate?', he: 'פילוג אפריורי צר מבטא ביטחון רב. לאן הוא מושך את המשערך?'}
    solution:
      en: The weight of $m$ is $\sigma^2/(N\tau^2+\sigma^2)$. It tends to 0 as $N$ or $\tau$ grows, and to 1 in the other two limits.
      he: המשקל של $m$ הוא $\sigma^2/(N\tau^2+\sigma^2)$. הוא שואף ל־0 כאשר $N$ או $\tau$ גדלים, ול־1 בשני הגבולות האחרים.

  prior_as_penalty:
    prompt:
      en: Labels are $\boldsymbol{\theta}^\top\boldsymbol{x}$ plus normal noise, and the entries of $\boldsymbol{\theta}$ have independent priors $\mathcal{N}(0,\tau^2)$. Which method gives the MAP estimate?
      he: התגיות הן $\boldsymbol{\theta}^\top\boldsymbol{x}$ בתוספת רעש נורמלי, ורכיבי $\boldsymbol{\theta}$ בלתי תלויים, כל אחד עם פילוג אפריורי $\mathcal{N}(0,\tau^2)$. איזו שיטה נותנת את משערך MAP?
    options:
      a: {en: Least squares with no penalty., he: ריבועים פחותים בלי רגולריזציה.}
      b: {en: An $\ell_2$ penalty that weakens as $\tau$ grows., he: רגולריזציית $\ell_2$ שנחלשת ככל ש־$\tau$ גדל.}
      c: {en: An $\ell_2$ penalty that strengthens as $\tau$ grows., he: רגולריזציית $\ell_2$ שמתחזקת ככל ש־$\tau$ גדל.}
      d: {en: An $\ell_1$ penalty that weakens as $\tau$ grows., he: רגולריזציית $\ell_1$ שנחלשת ככל ש־$\tau$ גדל.}
    expect: b
    mistakes:
      no_prior:
        answer: a
        hint: {en: 'That maximises the likelihood alone. What does the prior add?', he: 'כך ממקסמים את הסבירות בלבד. מה מוסיף הפילוג האפריורי?'}
      backwards:
        answer: c
        hint: {en: 'Are large weights unlikely under a wide prior?', he: 'האם לפי פילוג אפריורי רחב משקלים גדולים הם נדירים?'}
      lasso:
        answer: d
        hint: {en: 'Write out the logarithm of the prior. How does each weight enter it?', he: 'רשמו את הלוגריתם של הפילוג האפריורי. כיצד מופיע בו כל משקל?'}
    solution:
      en: |
        Up to a constant, minus the log-posterior is $\frac{1}{2\sigma^2}\lVert X\boldsymbol{\theta}-\boldsymbol{y}\rVert^2+\frac{1}{2\tau^2}\lVert\boldsymbol{\theta}\rVert^2$.
        This is ridge regression, with $\lambda=\sigma^2/(N\tau^2)$ beside the mean squared error. A Laplace prior would give the lasso.
      he: |
        מינוס הלוגריתם של הפילוג האפוסטריורי הוא, עד כדי קבוע, $\frac{1}{2\sigma^2}\lVert X\boldsymbol{\theta}-\boldsymbol{y}\rVert^2+\frac{1}{2\tau^2}\lVert\boldsymbol{\theta}\rVert^2$.
        זוהי רגרסיית רכס, עם המקדם $\lambda=\sigma^2/(N\tau^2)$ לצד השגיאה הריבועית הממוצעת. פילוג אפריורי של לפלס היה נותן את רגרסיית לאסו.
