# Homework that is a notebook: see docs/homework.md. Its data are synthetic.
title: {en: Bicycle rentals and the weather, he: השכרת אופניים ומזג האוויר}
notebook: hw_bicycles/hw_bicycles.ipynb
files:
  - {path: hw_bicycles/rentals.csv, as: rentals.csv}
libraries: [matplotlib.pyplot, pandas]
questions:
  summary:
    cell: 4
    answers: [summary]
    points: 2
    prompt:
      en: Make a table of the mean number of rentals and the number of days, for each value of `day`.
      he: צרו טבלה של מספר ההשכרות הממוצע ושל מספר הימים, לכל ערך של `day`.

  fit_parabola:
    cell: 6
    function: fit_parabola
    points: 3
    prompt:
      en: Return the least-squares parameters of $h(x) = \theta_0 + \theta_1 x + \theta_2 x^2$.
      he: החזירו את הפרמטרים של $h(x) = \theta_0 + \theta_1 x + \theta_2 x^2$ בשיטת הריבועים הפחותים.

  best_temperature:
    cell: 8
    answers: [best_temperature]
    points: 1
    prompt:
      en: Find the temperature at which the predictor gives the most rentals.
      he: מצאו את הטמפרטורה שבה החזאי נותן את מספר ההשכרות הגדול ביותר.

  residual_plot:
    cell: 10
    plot: true
    points: 2
    prompt:
      en: Plot each day's residual, $y - h(x)$, against its temperature.
      he: ציירו את השארית $y - h(x)$ של כל יום כתלות בטמפרטורה.

  two_bands:
    cell: 12
    points: 2
    prompt:
      en: Explain why the residuals form two bands, and suggest one more feature.
      he: הסבירו מדוע השאריות מסתדרות בשני פסים, והציעו מאפיין נוסף אחד.
    rubric:
      - points: 1
        text: {en: The bands are the weekends and the workdays., he: הפסים הם סופי השבוע וימי העבודה.}
      - points: 1
        text: {en: It suggests a feature that marks the weekends., he: מוצע מאפיין שמסמן את סופי השבוע.}
    solution:
      en: Weekends have many more rentals than workdays, and the predictor sees only the temperature. Add a feature that is 1 on a weekend and 0 otherwise.
      he: בסופי שבוע יש הרבה יותר השכרות מאשר בימי עבודה, והחזאי רואה רק את הטמפרטורה. נוסיף מאפיין שערכו 1 בסוף שבוע ו־0 בשאר הימים.
