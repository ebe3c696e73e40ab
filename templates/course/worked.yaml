title: {en: Variance, he: שונות}

theory:
  en: |
    The **variance** of a sample $x_1,\dots,x_N$ with mean $\bar{x}$ measures how widely it is spread:

    $$s^2=\frac{1}{N}\sum_{i=1}^{N}(x_i-\bar{x})^2 .$$
  he: |
    **השונות** של מדגם $x_1,\dots,x_N$ שהממוצע שלו $\bar{x}$ מודדת עד כמה הוא מפוזר:

    $$s^2=\frac{1}{N}\sum_{i=1}^{N}(x_i-\bar{x})^2 .$$

datasets:
  D: {x: [1, 2, 6], caption: {en: The sample, he: המדגם}}

questions:
  # A function: it is run on the given cases and on drawn ones, and compared with the reference.
  variance:
    points: 3
    prompt:
      en: Return the variance of `x`, an array of shape `(N,)`, without `np.var` or `np.std`.
      he: החזירו את השונות של `x`, מערך בגודל `(N,)`, בלי להשתמש ב־`np.var` או ב־`np.std`.
    function: variance(x)
    inputs: {x: vector(N), N: 3..12}
    cases: [{N: 1, edge: true}]
    forbid: [numpy.var, numpy.std]
    mistakes:
      not_centred:
        code: np.mean(x**2)
        hint: {en: Subtract the mean before you square., he: החסירו את הממוצע לפני ההעלאה בריבוע.}

  # A typed number. With `from`, one that follows from a student's own wrong function still earns its point.
  sample_variance:
    prompt: {en: 'What is the variance of the sample?', he: 'מהי השונות של המדגם?'}
    expect: 14/3
    from: variance(D.x)
    mistakes:
      one_less:
        answer: 7
        hint: {en: 'Here we divide by $N$, not by $N-1$.', he: 'כאן מחלקים ב־$N$, ולא ב־$N-1$.'}
    solution:
      en: The mean is $<<D.x.mean()>>$, so $s^2=<<sample_variance>>$.
      he: הממוצע הוא $<<D.x.mean()>>$, ולכן $s^2=<<sample_variance>>$.

  # A formula: any equivalent one passes.
  scaled_variance:
    prompt:
      en: A sample has variance $v$. What is its variance once each $x_i$ becomes $a x_i+b$?
      he: השונות של מדגם היא $v$. מה תהיה השונות אם נחליף כל $x_i$ ב־$a x_i+b$?
    symbols: {v: positive, a: real, b: real}
    formula: a^2 v
    mistakes:
      shifted:
        answer: a^2 v + b
        hint: {en: A shift moves the mean along with the points., he: הזזה מזיזה את הממוצע יחד עם הנקודות.}

  # True or false. Add `options` for a multiple choice.
  can_be_negative:
    prompt: {en: 'Can a variance be negative?', he: 'האם שונות יכולה להיות שלילית?'}
    expect: false

  # Free text, marked by a person with `grade mark`.
  outliers:
    prompt:
      en: Why does one distant point change the variance so much?
      he: מדוע נקודה רחוקה אחת משנה את השונות כל כך?
    rubric:
      - points: 1
        text: {en: Says that distances are squared., he: מצוין שהמרחקים מועלים בריבוע.}
