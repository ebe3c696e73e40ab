"""Any result for which the stated conditions hold."""
