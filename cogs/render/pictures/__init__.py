"""Pictures. They name nobody, so one small font is enough, and have their own dark ground."""
