# A trigger replaces, and the null_resource moves across providers.
resource "terraform_data" "a" {
  input            = { n = "1", l = [] }
  triggers_replace = 1
}

resource "terraform_data" "b" {
  triggers_replace = [terraform_data.a.id]
}

resource "terraform_data" "new" {
  triggers_replace = { k = "v" }
}

moved {
  from = null_resource.old
  to   = terraform_data.new
}

import {
  to = terraform_data.adopted
  id = "abc"
}

resource "terraform_data" "adopted" {
}
