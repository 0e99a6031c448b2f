# The rest follows.
module "a" {
  source = "./unit"
  count  = 2
  text   = "new"
}

resource "terraform_data" "out" {
  input = "x"
}

resource "terraform_data" "e" {

  lifecycle {
    enabled = false
  }
}

removed {
  from = module.renamed
  lifecycle {
    destroy = false
  }
}
