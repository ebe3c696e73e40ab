"""Any of the results that were listed for the case when it was compiled: any fair tie-break."""
