"""Recording a conversation, and playing it again against today's daemon."""
