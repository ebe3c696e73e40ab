"""Downloads, rosters and exports: Moodle, Canvas and plain folders."""
