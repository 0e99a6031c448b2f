variable "seed" {}

resource "terraform_data" "inner" {
  input = var.seed
}

output "id" {
  value = terraform_data.inner.id
}
