"""Files inside other files: the members of an archive, and the attachments of a mail."""
