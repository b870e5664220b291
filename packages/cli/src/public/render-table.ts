export { renderTable } from '@evals/reporters'
