"""Which statements a name's value comes from, found by following the code without running it.

Each value stands as the set of `Thing`s that it may be. The student's own functions are followed at each
call, so aliases, late binding, decorators and changes to arguments need no rules of their own. `library` says
what everyone else's functions do.
"""
