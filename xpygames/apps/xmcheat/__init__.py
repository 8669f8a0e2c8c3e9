"""xmcheat: a second X client that plays xsweeper by reading its pixels and faking input."""
