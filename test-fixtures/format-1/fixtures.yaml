review: { approved: false, reason: too long }
