title: {en: 'How long will the taxi take?', he: 'כמה זמן תימשך הנסיעה במונית?'}

theory:
  en: |
    With real data, choosing the features is most of the work. Once they are chosen, least squares gives the parameters, and the
    empirical risk says how well the model fits the sample:

    $$\boldsymbol{\theta}^*=(X^\top X)^{-1}X^\top\boldsymbol{y},\qquad
    \hat{R}=\frac{1}{N}\lVert X\boldsymbol{\theta}^*-\boldsymbol{y}\rVert_2^2 .$$

    Adding features never raises the least empirical risk. It can, however, make the columns of $X$ nearly dependent, and then
    rounding errors grow. Subtracting each coordinate's mean before taking powers keeps the span and avoids that.
  he: |
    בנתונים אמיתיים, עיקר העבודה הוא בחירת המאפיינים. לאחר שנבחרו, שיטת הריבועים הפחותים נותנת את הפרמטרים, והסיכון האמפירי
    מראה עד כמה המודל מתאים למדגם:

    $$\boldsymbol{\theta}^*=(X^\top X)^{-1}X^\top\boldsymbol{y},\qquad
    \hat{R}=\frac{1}{N}\lVert X\boldsymbol{\theta}^*-\boldsymbol{y}\rVert_2^2 .$$

    הוספת מאפיינים לעולם אינה מגדילה את הסיכון האמפירי המינימלי. עם זאת, היא עלולה להפוך את עמודות $X$ לכמעט תלויות לינארית, ואז
    שגיאות העיגול גדלות. חיסור הממוצע מכל קואורדינטה לפני ההעלאה בחזקה שומר על המרחב הנפרש ומונע זאת.

statement:
  en: |
    Predict how many minutes a taxi ride in Manhattan takes, from where it starts and ends. The rides are in `rides.csv`, with
    map coordinates in kilometres and `duration` in minutes. Below, `X` has shape `(N, 4)`, and its columns $x_1,\dots,x_4$ are
    `pickup_easting`, `pickup_northing`, `dropoff_easting` and `dropoff_northing`. Use all the rides; the starter loads them
    so that, for example, `rides["duration"]` is a column.
  he: |
    עליכם לחזות כמה דקות תימשך נסיעה במונית במנהטן, לפי נקודות האיסוף וההורדה. הנסיעות נמצאות בקובץ `rides.csv`;
    הקואורדינטות נתונות בקילומטרים, והעמודה `duration` בדקות. בסעיפים הבאים `X` הוא מערך בגודל `(N, 4)`, ועמודותיו $x_1,\dots,x_4$ הן
    `pickup_easting`, `pickup_northing`, `dropoff_easting` ו־`dropoff_northing`. השתמשו בכל הנסיעות; קוד הפתיחה טוען אותן,
    וניגשים לעמודה לפי שמה, למשל `rides["duration"]`.

datasets:
  rides:
    caption: {en: Taxi rides, he: נסיעות במונית}
    file: rides.csv
    columns: [pickup_easting, pickup_northing, dropoff_easting, dropoff_northing, duration]
    # Rides run along a tilted island, are slower away from its shores, and are now and then very slow.
    draw:
      N: 4000
      along: np.clip(rng.normal(0, 2.8, N), -7, 7)
      across: np.clip(rng.normal(0, 1.1, N), -2.6, 2.6)
      end_along: np.clip(0.7 * along + rng.normal(0, 1.9, N), -7, 7)
      end_across: np.clip(0.4 * across + rng.normal(0, 1.1, N), -2.6, 2.6)
      pickup_easting: np.round(586.0 + 0.48 * along + 0.88 * across, 4)
      pickup_northing: np.round(4511.6 + 0.88 * along - 0.48 * across, 4)
      dropoff_easting: np.round(586.0 + 0.48 * end_along + 0.88 * end_across, 4)
      dropoff_northing: np.round(4511.6 + 0.88 * end_along - 0.48 * end_across, 4)
      # No curve from south to north: solvers that work on raw coordinates lose that term, and are still honest.
      usual: 5.2 + 3.2 * np.hypot(along - end_along, across - end_across) - 0.3 * along - 0.3 * (pickup_easting - 586) ** 2
      duration: np.round(np.clip(usual * rng.lognormal(-0.07, 0.38, N), 0.5, 60), 2)

features:
  dist:
    of: &ends [pickup_easting, pickup_northing, dropoff_easting, dropoff_northing]
    formula: '[sqrt((x_1 - x_3)^2 + (x_2 - x_4)^2)]'
  poly:
    of: *ends
    formula: '[sqrt((x_1 - x_3)^2 + (x_2 - x_4)^2), 1, x_1, x_2, x_1 x_2, x_1^2, x_2^2]'

figures:
  - caption: {en: Where the rides end., he: נקודות ההורדה.}
    x_label: {en: East (km), he: מזרח (ק״מ)}
    y_label: {en: North (km), he: צפון (ק״מ)}
    equal_axes: true
    series: [{kind: points, x: rides.dropoff_easting, y: rides.dropoff_northing}]
  - caption: {en: How long the rides take., he: פילוג משך הנסיעה.}
    x_label: &minutes {en: Duration (minutes), he: משך הנסיעה (דקות)}
    y_label: {en: Rides, he: מספר הנסיעות}
    series: [{kind: histogram, x: rides.duration, bins: 40}]

questions:
  phi_dist:
    section: {en: '### One feature', he: '### מאפיין יחיד'}
    points: 2
    prompt:
      en: Return the straight-line distance from pickup to dropoff, in shape `(N, 1)`.
      he: החזירו את המרחק האווירי בין נקודת האיסוף לנקודת ההורדה, במערך בגודל `(N, 1)`.
    feature_map: dist
    cases:
      - {X: [[586, 4512, 589, 4516], [585.5, 4509, 585, 4510.2]]}
      - {X: [[586, 4512, 586, 4512]], edge: true}
    mistakes:
      city_blocks:
        code: np.abs(X[:, :2] - X[:, 2:]).sum(axis=1, keepdims=True)
        hint:
          en: That is the distance along a grid of streets. The question asks for the straight line.
          he: זהו המרחק לאורך רשת רחובות. כאן נדרש המרחק בקו ישר.
      wrong_pairs:
        code: np.hypot(X[:, 0] - X[:, 1], X[:, 2] - X[:, 3])[:, None]
        hint:
          en: Subtract easting from easting and northing from northing. The first two columns are one point.
          he: יש לחסר קואורדינטות של אותו ציר. שתי העמודות הראשונות מתארות נקודה אחת.
      one_norm:
        code: np.linalg.norm(X[:, :2] - X[:, 2:])
        hint:
          en: Without `axis=1`, `np.linalg.norm` gives one number for the whole matrix.
          he: בלי `axis=1`, הפונקציה `np.linalg.norm` מחזירה מספר אחד לכל המטריצה.
    solution:
      en: By Pythagoras, $\varphi_{\text{dist}}(\boldsymbol{x})=\sqrt{(x_1-x_3)^2+(x_2-x_4)^2}$.
      he: לפי משפט פיתגורס, $\varphi_{\text{dist}}(\boldsymbol{x})=\sqrt{(x_1-x_3)^2+(x_2-x_4)^2}$.

  theta_dist:
    points: 2
    prompt:
      en: Fit $h(\boldsymbol{x};\theta)=\theta\,\varphi_{\text{dist}}(\boldsymbol{x})$, with no intercept, to the durations. What is $\theta$?
      he: התאימו למשכי הנסיעות את המודל $h(\boldsymbol{x};\theta)=\theta\,\varphi_{\text{dist}}(\boldsymbol{x})$, בלי איבר היסט. מהו $\theta$?
    fits: {features: dist, data: rides, target: duration}
    mistakes:
      copied:
        answer: 4.23
        hint: &other_rides
          en: That figure belongs to another list of rides. Compute yours from `rides.csv`.
          he: המספר הזה שייך לרשימת נסיעות אחרת. חשבו את הערך מתוך `rides.csv`.
      with_intercept:
        code: np.polyfit(phi_dist(X)[:, 0], y, 1)[0]
        hint:
          en: This is the slope of a line with an intercept. The model here passes through the origin.
          he: זהו השיפוע של קו עם איבר היסט. המודל כאן עובר בראשית הצירים.
      ratio_of_means:
        code: y.mean() / phi_dist(X).mean()
        hint:
          en: Total time over total distance is not the least-squares slope. Use $(X^\top X)^{-1}X^\top\boldsymbol{y}$, with both transposes.
          he: הזמן הכולל חלקי המרחק הכולל אינו שיפוע הריבועים הפחותים. השתמשו ב־$(X^\top X)^{-1}X^\top\boldsymbol{y}$, עם שני השחלופים.
    solution:
      en: With one feature, $\theta=\sum_i\varphi^{(i)}y^{(i)}\big/\sum_i(\varphi^{(i)})^2=<<theta_dist, 4>>$ minutes a kilometre.
      he: עם מאפיין יחיד מתקבל $\theta=\sum_i\varphi^{(i)}y^{(i)}\big/\sum_i(\varphi^{(i)})^2=<<theta_dist, 4>>$ דקות לקילומטר.
    solution_figures:
      - caption: {en: Duration against distance and the fitted line., he: משך הנסיעה כתלות במרחק והקו שהותאם.}
        x_label: {en: Distance (km), he: מרחק (ק״מ)}
        y_label: *minutes
        code: ends = np.array([0, phi_dist(X).max()])
        series:
          - {kind: points, x: phi_dist(X), y: y}
          - {x: ends, y: theta_dist * ends}

  risk_dist:
    prompt:
      en: What is that model's empirical risk, the mean squared error?
      he: מהו הסיכון האמפירי של המודל הזה, כלומר השגיאה הריבועית הממוצעת?
    risk_of: {features: dist, data: rides, target: duration}
    from: |
      X = np.column_stack([rides.pickup_easting, rides.pickup_northing, rides.dropoff_easting, rides.dropoff_northing])
      np.mean((np.ravel(phi_dist(X)) * theta_dist - rides.duration) ** 2)
    mistakes:
      copied: {answer: 32.67, hint: *other_rides}
      root:
        code: np.sqrt(risk_dist)
        hint: &no_root
          en: That is the root of the mean squared error. The risk is in minutes squared.
          he: זהו שורש השגיאה הריבועית הממוצעת. הסיכון נמדד בדקות בריבוע.
    solution:
      en: $\hat{R}=<<risk_dist, 3>>$, so a typical error is $<<np.sqrt(risk_dist), 1>>$ minutes.
      he: מתקבל $\hat{R}=<<risk_dist, 3>>$, כלומר שגיאה טיפוסית של $<<np.sqrt(risk_dist), 1>>$ דקות.

  phi_poly:
    section: {en: '### Where the traffic is', he: '### היכן נמצאים הפקקים'}
    points: 3
    prompt:
      en: |
        Some parts of town are slower than others. Return shape `(N, 7)`: features that span the distance and every polynomial of degree 2
        in the coordinates of the **pickup** point. Any order and any basis will do.
      he: |
        יש אזורים בעיר שבהם התנועה איטית יותר. החזירו מערך בגודל `(N, 7)`: מאפיינים שפורשים את המרחק ואת כל הפולינומים ממעלה 2
        בקואורדינטות של נקודת **האיסוף**. כל סדר וכל בסיס יתקבלו.
    feature_map: poly
    # So wide that raw features, and features centred on Manhattan, are both well conditioned.
    inputs: {X: 'np.round(matrix(N, 4, -5000, 5000))'}
    compare: span
    mistakes:
      dropoff:
        code: phi_poly(X[:, [2, 3, 0, 1]])
        hint:
          en: This polynomial is in the dropoff point. The pickup point is the first two columns.
          he: בניתם את הפולינום מנקודת ההורדה. נקודת האיסוף נמצאת בשתי העמודות הראשונות.
      no_cross_term:
        code: np.column_stack([phi_dist(X), np.ones(len(X)), X[:, :2], X[:, :2] ** 2])
        hint:
          en: The island is tilted on the map, and only a product of the two coordinates can follow it.
          he: האי מוטה ביחס למפה, ורק מכפלה של שתי הקואורדינטות יכולה לעקוב אחריו.
      no_distance:
        code: phi_poly(X)[:, 1:]
        hint: {en: Keep the distance beside the polynomial., he: השאירו את המרחק לצד הפולינום.}
    solution:
      en: With $u,v$ the pickup point less its mean, take $[\varphi_{\text{dist}},1,u,v,uv,u^2,v^2]^\top$.
      he: נסמן ב־$u,v$ את נקודת האיסוף פחות הממוצע שלה, וניקח $[\varphi_{\text{dist}},1,u,v,uv,u^2,v^2]^\top$.

  risk_poly:
    points: 2
    prompt:
      en: Fit the model with these seven features. What is its empirical risk, to within 0.5%?
      he: התאימו את המודל עם שבעת המאפיינים האלה. מהו הסיכון האמפירי שלו, בדיוק של 0.5%?
    risk_of: {features: poly, data: rides, target: duration}
    tolerance: 0.5%
    hint:
      en: A northing near 4500 and its square are almost proportional, so rounding can spoil the fit. Centre the coordinates before you square them.
      he: קואורדינטה שערכה כ־4500 והריבוע שלה כמעט פרופורציוניים, ושגיאות עיגול עלולות לשבש את ההתאמה. החסירו את הממוצע לפני ההעלאה בריבוע.
    mistakes:
      root: {code: np.sqrt(risk_poly), hint: *no_root}
    solution:
      en: $\hat{R}=<<risk_poly, 3>>$, down from $<<risk_dist, 3>>$. Whether new rides gain as much is a question for a test set.
      he: הסיכון יורד מ־$<<risk_dist, 3>>$ ל־$<<risk_poly, 3>>$. כדי לדעת אם השיפור נשמר בנסיעות חדשות דרוש מדגם מבחן.
