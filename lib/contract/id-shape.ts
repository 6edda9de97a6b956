export const ID_SHAPE = /^(?!service:)[A-Za-z0-9][A-Za-z0-9._:@-]{0,199}$/;

export const ID_RULE =
  "must be 1 to 200 of A-Z a-z 0-9 . _ : @ -, start with a letter or digit, and not start with 'service:'";
