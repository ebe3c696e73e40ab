title: {en: A new exercise, he: תרגיל חדש}

statement:
  en: Say here what the exercise is about. Texts are Markdown, with formulas such as $\lVert x\rVert_2$.
  he: כתבו כאן במה עוסק התרגיל. הטקסט נכתב ב־Markdown, עם נוסחאות כמו $\lVert x\rVert_2$.

questions:
  length:                           # the name that the student defines
    points: 2
    prompt:
      en: Return the Euclidean length of `x`, an array of shape `(N,)`.
      he: החזירו את האורך האוקלידי של `x`, מערך בגודל `(N,)`.
    function: length(x)
    inputs: {x: vector(N), N: 2..8}
    mistakes:
      absolute_values:
        code: np.abs(x).sum()
        hint: {en: That is the $\ell_1$ norm., he: זוהי נורמת $\ell_1$.}

  diagonal:
    prompt: {en: 'What is the length of $[1,2,3]$?', he: 'מהו האורך של $[1,2,3]$?'}
    from: length(np.array([1, 2, 3]))
