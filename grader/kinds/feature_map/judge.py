"""Once compiled, a feature map is judged as any function is."""

from grader.kinds.function import judge as function

JUDGE = function.JUDGE
