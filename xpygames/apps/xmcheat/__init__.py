"""xmcheat: a second client that plays xsweeper, with only eyes and hands."""
