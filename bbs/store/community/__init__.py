"""The SQL for what members and sysops write: bulletins, postcards and the like."""
